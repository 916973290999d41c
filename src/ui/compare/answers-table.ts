import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Cell } from '../../compare/summary.ts';
import type { Trial } from '../../compare/trial.ts';
import { problemText } from '../../settings.ts';
import { Pager } from '../pager.ts';
import { fieldStyles, flagField, selectField } from '../setup/fields.ts';
import { BaseElement } from '../base-element.ts';
import type { Experiment } from '../state/compare/experiment.ts';
import { nameOfProblem } from '../state/problem-sets.ts';
import { type TableRow, tableBody, tableStyles } from '../tables.ts';
import { budgetName, shortened } from '../words.ts';
import { gradeBadge, isMiss } from './grade-badge.ts';

const PREVIEW_LENGTH = 60;

interface Row {
  name: string;
  text: string;
  /** One for each arm. */
  trials: (Trial | undefined)[];
}

/** A row is a problem or, where there are repeats, one repeat of it. */
function rowsOf({ job }: Experiment, cells: Cell[]): Row[] {
  return job.problems.flatMap((problem, index) => {
    const repeats = cells[0]?.trials[index] ?? [];
    return repeats.map((_, repeat) => ({
      name: repeats.length > 1 ? `Repeat ${repeat + 1}` : nameOfProblem(problem, index),
      text: problemText(problem),
      trials: cells.map(({ trials }) => trials[index]?.[repeat]),
    }));
  });
}

function folded(text: string): TemplateResult {
  const preview = shortened(text, PREVIEW_LENGTH);
  if (preview === text) return html`<p>${text}</p>`;
  return html`<details>
    <summary>${preview}</summary>
    <pre>${text}</pre>
  </details>`;
}

const gradedAnswer = (trial: Trial): TemplateResult =>
  html`${gradeBadge(trial)} ${trial.answer === undefined ? nothing : folded(trial.answer)}`;

/** What each arm answered to each problem, at one budget. */
@customElement('bw-answers-table')
export class AnswersTable extends BaseElement {
  static override styles = [
    tableStyles,
    fieldStyles,
    css`
      :host {
        margin-top: 8px;
      }
      th,
      td {
        min-width: 9rem;
        vertical-align: top;
        white-space: normal;
        overflow-wrap: anywhere;
      }
      th[scope='row'] {
        min-width: 12rem;
        font-weight: 400;
      }
      summary {
        min-height: 24px;
        color: inherit;
      }
      .controls {
        align-items: end;
        gap: 8px 16px;
      }
    `,
  ];

  @property({ attribute: false }) experiment!: Experiment;
  @state() private budget = 0;
  @state() private onlyMissed = false;
  private readonly pager = new Pager(this, 25);

  override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has('experiment')) return;
    this.budget = this.experiment.job.budgets.length - 1;
    this.onlyMissed = false;
    this.pager.turnTo(0);
  }

  override render(): TemplateResult {
    const { experiment } = this;
    const { budgets } = experiment.job;
    const cells = experiment.rows.flatMap((row) => row[this.budget] ?? []);
    const rows = rowsOf(experiment, cells).filter(({ trials }) => !this.onlyMissed || trials.some(isMiss));
    const budgetField = selectField({
      id: 'budget',
      label: 'At a budget of',
      value: String(this.budget),
      choices: budgets.map((budget, at) => ({ value: String(at), label: budgetName(budget) })),
      onChange: (at) => (this.budget = Number(at)),
    });
    return html`<div class="stack">
      <div class="row controls">
        ${budgets.length > 1 ? budgetField : nothing}
        ${flagField({ id: 'missed', label: 'Only rows with a miss', value: this.onlyMissed, onChange: (only) => (this.onlyMissed = only) })}
      </div>
      ${this.pager.controls(rows.length)}
      ${rows.length > 0 ? this.renderTable(cells, this.pager.rowsOf(rows)) : html`<p class="muted">There was no miss.</p>`}
    </div>`;
  }

  private renderTable(cells: Cell[], rows: Row[]): TemplateResult {
    const row = ({ name, text, trials }: Row): TableRow => [
      html`<span class="muted">${name}</span> ${folded(text)}`,
      ...trials.map((trial) => trial && gradedAnswer(trial)),
    ];
    return html`<div class="scroll" role="group" aria-label="Table of answers" tabindex="0">
      <table>
        ${tableBody(['Problem', ...cells.map(({ arm }) => arm)], rows.map(row))}
      </table>
    </div>`;
  }
}
