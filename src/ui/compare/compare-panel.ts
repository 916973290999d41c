import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { styleMap } from 'lit/directives/style-map.js';
import type { CompareJob } from '../../../workers/api/compare.ts';
import type { Comparison } from '../../compare/compare.ts';
import type { Cell } from '../../compare/summary.ts';
import { findTask } from '../../settings.ts';
import { download } from '../files.ts';
import { sharedStyles, tableStyles } from '../shared-styles.ts';
import { standInBadges } from '../stand-in-badges.ts';
import { StoreElement } from '../store-element.ts';
import { budgetName, modelNames, several, wholeNumber } from '../words.ts';
import './answers-table.ts';

const percent = (share: number): string => wholeNumber(share * 100);

function taskName({ task, taskOptions }: CompareJob): string {
  const { label, options } = findTask(task);
  const settings = Object.entries(options).flatMap(([name, spec]) => {
    const value = String(taskOptions[name] ?? spec.default);
    if (spec.kind === 'choice') return [`${spec.label}: ${spec.choices[value]}`];
    if (value === String(spec.default)) return [];
    return [
      spec.kind === 'text' || spec.kind === 'code'
        ? `with ${spec.label.toLowerCase()}`
        : `${spec.label}: ${value}`,
    ];
  });
  return [label, ...settings].join(' · ');
}

function figures({ solved, cost, runs, ungraded, verified, verifiedButWrong }: Cell): TemplateResult {
  const spent = [
    several(Math.round(cost.steps), 'step'),
    ...(cost.calls > 0
      ? [several(Math.round(cost.calls), 'call'), several(Math.round(cost.generatedTokens), 'token')]
      : []),
  ].join(' · ');
  if (ungraded === runs) return html`<td><strong>Ungraded</strong> <span class="muted">${spent}</span></td>`;
  const caveats = [
    ...(ungraded > 0 ? [`${wholeNumber(ungraded)} ungraded, and left out`] : []),
    ...(verifiedButWrong > 0
      ? [`${wholeNumber(verifiedButWrong)} of ${wholeNumber(verified)} verified answers failed the reference`]
      : []),
  ];
  return html`<td>
    <strong>${percent(solved.value)}%</strong>
    <span class="muted">${percent(solved.low)}–${percent(solved.high)} · ${spent}</span>
    <div class="bar" style=${styleMap({ width: `${solved.value * 100}%` })}></div>
    ${caveats.map((caveat) => html`<p class="muted">${caveat}</p>`)}
  </td>`;
}

/** Success against budget, for each method on the same problems. */
@customElement('bw-compare-panel')
export class ComparePanel extends StoreElement {
  static override styles = [
    sharedStyles,
    tableStyles,
    css`
      .bar {
        height: 4px;
        margin-top: 2px;
        border-radius: 2px;
        background: var(--accent);
      }
    `,
  ];

  override render(): TemplateResult {
    const { latest: comparison, progress } = this.store.comparisons;
    const { activity } = this.store.jobs;
    return html`
      <section class="panel stack" aria-label="Comparison">
        ${
          activity.kind === 'comparing'
            ? this.renderProgress(progress)
            : comparison
              ? this.renderResult(comparison.job, comparison.result)
              : html`<h2>Compare methods</h2>
                  <p>
                    Each ticked method gets the same problems and the same budgets, with its default settings.
                    A budget of 4 whole solutions pays for as many steps as four solutions have.
                  </p>
                  <p>
                    Load a problem file to run all of it: with one method ticked, that solves it as a batch.
                    Save variants under Prompts to run them against each other.
                  </p>`
        }
      </section>
    `;
  }

  private renderProgress({ done, total }: { done: number; total: number }): TemplateResult {
    return html`
      <div class="row between">
        <h2 id="title">Comparing</h2>
        <button @click=${() => this.store.jobs.command('stop')}>Cancel</button>
      </div>
      <progress aria-labelledby="title" value=${done / total}></progress>
      <p class="muted">
        ${done === 0 ? 'The first run is under way.' : `${wholeNumber(done)} of ${wholeNumber(total)} runs.`}
      </p>
    `;
  }

  private renderResult(job: CompareJob, result: Comparison): TemplateResult {
    const { status, error, problems, cells } = result;
    const size =
      job.repeats > 1
        ? `${wholeNumber(cells[0]?.runs ?? 0)} repeats of one problem`
        : several(problems, 'problem');
    const unfinished = `${status === 'failed' ? error : 'Cancelled.'} Every method got through ${wholeNumber(cells[0]?.runs ?? 0)} of ${wholeNumber(job.problems.length * job.repeats)} ${job.repeats > 1 ? 'repeats' : 'problems'}.`;
    return html`
      <div class="row between">
        <div class="row" role="status">
          <h2>Share solved</h2>
          ${standInBadges(job)}
        </div>
        <div class="row" ?hidden=${problems === 0}>
          <button @click=${() => this.export(result, 'csv')}>Export CSV</button>
          <button @click=${() => this.export(result, 'json')}>Export JSON</button>
        </div>
      </div>
      <p class="muted">${taskName(job)} · ${modelNames(job)} · ${size} · seed ${job.seed}</p>
      ${status === 'finished' ? nothing : html`<p class="notice ${status === 'failed' ? 'error' : ''}" role="alert">${unfinished}</p>`}
      ${problems > 0 ? this.renderTable(job, cells) : nothing}
      ${[...new Set(cells.flatMap(({ notes }) => notes))].map((note) => html`<p class="notice">${note}</p>`)}
      ${problems > 0 ? html`<bw-answers-table .comparison=${result} .budgets=${job.budgets}></bw-answers-table>` : nothing}
    `;
  }

  private async export(result: Comparison, format: 'csv' | 'json'): Promise<void> {
    await this.store.jobs.occupy(async () => {
      // The CSV writer is of no use to the first screen.
      const { exportResults } = await import('../../compare/results.ts');
      download(`branchwork-${result.task}-results.${format}`, exportResults(result, format));
    });
  }

  private renderTable({ arms, budgets }: CompareJob, cells: Cell[]): TemplateResult {
    return html`
      <p class="muted">
        Each cell has its 95% interval, and the mean cost, with generated tokens. Verdicts and reflections
        cost a real model calls, but no steps.
      </p>
      <div class="scroll" role="group" aria-label="Table of results" tabindex="0">
        <table>
          <tr>
            <th scope="col">Method</th>
            ${budgets.map((budget) => html`<th scope="col">${budgetName(budget)}</th>`)}
          </tr>
          ${arms.map(
            ({ name }, row) =>
              html`<tr>
                <th scope="row">${name}</th>
                ${cells.slice(row * budgets.length, (row + 1) * budgets.length).map(figures)}
              </tr>`,
          )}
        </table>
      </div>
    `;
  }
}
