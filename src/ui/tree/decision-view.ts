import { css, html, nothing, type TemplateResult } from 'lit';
import type { Decision } from '../../search/decisions.ts';
import type { NodeId } from '../../search/events.ts';
import type { RunView } from '../state/run-view.ts';
import { shortened } from '../words.ts';
import { explain } from './explain.ts';
import { briefly } from './paint-labels.ts';
import { workingsOf } from './workings.ts';

export const decisionStyles = css`
  table {
    width: 100%;
    max-width: 400px;
    table-layout: fixed;
    border-collapse: collapse;
    font-size: 0.8rem;
    font-variant-numeric: tabular-nums;
  }
  th,
  td {
    padding: 2px 6px;
    text-align: right;
    font-weight: normal;
  }
  thead th {
    vertical-align: bottom;
  }
  tr > :first-child {
    width: 5.6em;
    padding-left: 0;
    text-align: left;
    color: var(--muted);
  }
  tbody tr:is(:first-child, :last-child) {
    border-top: 1px solid var(--line);
  }
  tbody tr:last-child td:first-of-type {
    font-weight: 700;
  }
  .own {
    background: var(--accent-soft);
  }
  pre.formula {
    font-family: inherit;
  }
  .note {
    font-size: 0.78rem;
  }
`;

/** A decision in words, then in numbers. The column on the way to the selected node is tinted. */
export function decisionView(view: RunView, made: Decision, withFormula: boolean): TemplateResult {
  const { shown, selected } = view;
  const sentence = html`<p>${explain(made, shown)}</p>`;
  const path = new Set(shown.path(selected).map(({ id }) => id));
  const workings = workingsOf(made, view.head.settings, path);
  if (!workings) return sentence;
  const { candidates, terms, formulas, note } = workings;
  const own = (column: number): string =>
    path.has(candidates[column] as NodeId) && made.kind !== 'branch' ? 'own' : '';
  const heading = (candidate: NodeId | string): string => {
    if (typeof candidate === 'string') return candidate;
    return candidate === 0 ? 'The start' : shortened(briefly(shown.node(candidate).text), 28) || '(nothing)';
  };
  return html`${sentence}
    <table>
      <thead>
        <tr>
          <td></td>
          ${candidates.map((one, column) => html`<th scope="col" class=${own(column)}>${heading(one)}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${Object.entries(terms).map(
          ([term, values]) =>
            html`<tr>
              <th scope="row">${term}</th>
              ${values.map((value, column) => html`<td class=${own(column)}>${value}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>
    ${withFormula && formulas.length > 0 ? html`<pre class="formula">${formulas.join('\n')}</pre>` : nothing}
    ${withFormula && note ? html`<p class="muted note">${note}</p>` : nothing}`;
}
