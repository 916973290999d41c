import { Task } from '@lit/task';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { messageOf } from '../../errors.ts';
import { findTask, problemText } from '../../settings.ts';
import { joinFields } from '../../tasks/fields.ts';
import type { Column, TableSummary } from '../../tasks/tables.ts';
import { fieldsOf } from '../state/form/draft.ts';
import { StoreElement } from '../store-element.ts';
import { afterTyping } from './after-typing.ts';
import { grid, gridStyles, type Heading, sizeWords } from './grid.ts';

/** With more tables than these, each is folded, so that the form stays short. */
const OPEN_TABLES = 3;
const SHOWN_ROWS = 3;

const headingOf = ({ name, type, unit, references }: Column): Heading => ({
  name,
  detail: [type, unit && `in ${unit}`, references && `→ ${references}`].filter(Boolean).join(' '),
});

function summary({ name, columns, rowCount, rows, notes }: TableSummary, isOpen: boolean): TemplateResult {
  return html`<details ?open=${isOpen}>
      <summary><strong>${name}</strong>: ${sizeWords(rowCount, columns.length)}</summary>
      ${grid(`The first rows of ${name}`, columns.map(headingOf), rows.slice(0, SHOWN_ROWS))}
    </details>
    ${notes.map((note) => html`<p class="notice">${note}</p>`)}`;
}

/** The form's tables as they were understood, or why they cannot be read. */
@customElement('bw-table-summaries')
export class TableSummaries extends StoreElement {
  static override styles = [
    gridStyles,
    css`
      :host {
        display: contents;
      }
      .stack {
        gap: 6px;
      }
      summary {
        padding: 2px 0;
        overflow-wrap: anywhere;
      }
      strong {
        color: var(--text);
      }
      table,
      .notice {
        font-size: 0.8rem;
      }
    `,
  ];

  private readonly summaries = new Task(this, {
    args: () => [this.store.form.task, this.data, this.store.tables.held] as const,
    task: async ([task, data], { signal }) => {
      if (data === '') return [];
      await afterTyping(signal);
      return this.store.jobs.worker.call((api) => api.tables.describe(task, problemText(data)));
    },
  });

  /** The problem's tables, and those of its files that are at hand. */
  private get data(): string {
    const { form, tables } = this.store;
    const files = tables.named.flatMap((file) => tables.find(file)?.line ?? []).join('\n');
    return joinFields(findTask(form.task).fields ?? [], { tables: fieldsOf(form).tables, files });
  }

  override render(): TemplateResult | typeof nothing {
    const { value = [], error } = this.summaries;
    if (!error && value.length === 0) return nothing;
    // No alert, since many keystrokes on the way to a table leave it broken.
    return html`<div class="stack" role="group" aria-label="Tables, as understood">
      ${
        error
          ? html`<p class="notice">${messageOf(error)}</p>`
          : value.map((table) => summary(table, value.length <= OPEN_TABLES))
      }
    </div>`;
  }
}
