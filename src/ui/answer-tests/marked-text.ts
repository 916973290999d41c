// A text with an answer's matches marked, and a table that says the same without colour.
import { css, html, nothing, type TemplateResult } from 'lit';
import { clipped } from '../../errors.ts';
import type { Marks, Range } from '../../tasks/tryout.ts';
import { tableStyles } from '../tables.ts';
import { type Stretch, stretchesOf } from './stretches.ts';

const CELL_LENGTH = 200;
/** Neighbours lie far apart on the colour wheel, and all keep clear of the blue of a match. */
const HUES = [145, 85, 330, 190, 35, 295];

export const markStyles = [
  tableStyles,
  css`
    pre,
    .scroll {
      max-height: 18rem;
      overflow: auto;
    }
    pre.marked {
      line-height: 1.8;
    }
    mark {
      margin: 0 1px;
      border: 1px solid var(--accent);
      border-radius: 3px;
      background: var(--accent-soft);
      color: inherit;
    }
    .group {
      background: light-dark(oklch(88% 0.09 var(--hue)), oklch(40% 0.07 var(--hue)));
    }
    th {
      white-space: nowrap;
    }
    th .group {
      padding: 1px 4px;
      border-radius: 3px;
    }
    td {
      font: 0.82rem var(--mono);
      white-space: pre;
    }
  `,
];

function inColour(text: string, group: number, title?: string): TemplateResult {
  const style = `--hue: ${HUES[group % HUES.length]}`;
  return html`<span class="group" style=${style} title=${title ?? nothing}>${text}</span>`;
}

/** A stretch takes the colour of its innermost group. */
export function markedText(text: string, { names, matches }: Marks): TemplateResult {
  const coloured = ({ text: part, groups }: Stretch): unknown =>
    groups.length === 0 ? part : inColour(part, names.indexOf(groups.at(-1) ?? ''), groups.join(', '));
  const parts = matches.flatMap((match, index) => [
    text.slice(matches[index - 1]?.end ?? 0, match.start),
    html`<mark>${stretchesOf(text, match).map(coloured)}</mark>`,
  ]);
  parts.push(text.slice(matches.at(-1)?.end ?? 0));
  return html`<pre class="marked" role="group" aria-label="Marked text" tabindex="0">${parts}</pre>`;
}

/** What each group holds in each match. */
export function groupTable(text: string, { names, matches }: Marks): TemplateResult {
  const cell = (range?: Range): TemplateResult =>
    html`<td>${range && clipped(text.slice(range.start, range.end), CELL_LENGTH)}</td>`;
  const rows = matches.map(
    ({ groups }, index) =>
      html`<tr>
        <th scope="row">${index + 1}</th>
        ${names.map((name) => cell(groups.find((group) => group.name === name)))}
      </tr>`,
  );
  return html`<div class="scroll" role="group" aria-label="Groups of each match" tabindex="0">
    <table>
      <tbody>
        <tr>
          <th scope="col">Match</th>
          ${names.map((name, index) => html`<th scope="col">${inColour(name, index)}</th>`)}
        </tr>
        ${rows}
      </tbody>
    </table>
  </div>`;
}
