import { Task, TaskStatus } from '@lit/task';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { messageOf } from '../../errors.ts';
import { exportTable } from '../../tasks/export-table.ts';
import { TASKS } from '../../tasks/registry.ts';
import type { NamedFile, QueryResult } from '../../tasks/tables.ts';
import { smallButton } from '../buttons.ts';
import '../copy-button.ts';
import { fileButton } from '../file-buttons.ts';
import { FocusKeeper } from '../focus-keeper.ts';
import { download } from '../state/files.ts';
import type { RunView } from '../state/run-view.ts';
import { StoreElement } from '../store-element.ts';
import { loadingNotices, whyMissing } from './file-words.ts';
import { sizeWords } from './grid.ts';
import './paged-rows.ts';

/** For a run's result card, if its task is about tables. */
export const queryOutput = (view: RunView): ((query: string) => TemplateResult) | undefined =>
  TASKS[view.head.settings.task]?.tables &&
  ((query) => html`<bw-query-result .view=${view} .query=${query}></bw-query-result>`);

/** The table that a query gives. A run does not hold it, so the query is run again. */
@customElement('bw-query-result')
export class QueryResultView extends StoreElement {
  static override styles = css`
    .stack {
      gap: 6px;
    }
    .notice.stack {
      justify-items: start;
    }
  `;

  @property({ attribute: false }) view!: RunView;
  @property() query = '';
  readonly focusKeeper = new FocusKeeper(this);

  private readonly result = new Task(this, {
    args: () => [this.view, this.query, this.store.tables.canQuery(this.view)] as const,
    task: ([{ head }, query, canQuery]) =>
      canQuery
        ? this.store.jobs.worker.call<QueryResult>((api) => api.tables.query(head.settings, query))
        : undefined,
  });

  override render(): TemplateResult {
    return html`<div class="stack" tabindex="-1">${this.renderBody()}</div>`;
  }

  private renderBody(): TemplateResult | typeof nothing {
    const { view, store } = this;
    const { status, value, error } = this.result;
    const missing = store.tables.missingFor(view.head.settings);
    if (missing.length > 0) return this.renderMissing(missing);
    if (!store.tables.canQuery(view))
      return html`<p>${smallButton('Run this imported query', () => (store.tables.allowed = view))}</p>`;
    if (status === TaskStatus.ERROR) return this.renderFault(messageOf(error));
    if (status !== TaskStatus.COMPLETE || !value) return html`<p class="muted">Running the query…</p>`;
    return this.renderResult(value);
  }

  private renderMissing(missing: NamedFile[]): TemplateResult {
    const { tables } = this.store;
    const load = (...files: File[]): Promise<void> => tables.load(this.view.head.settings.task, files);
    return html`<div class="notice stack">
        <p>The query’s result cannot be shown yet.</p>
        ${missing.map((file) => html`<p><strong>${file.name}</strong> ${whyMissing(file, tables)}</p>`)}
        ${fileButton(missing.length > 1 ? 'Pick the files' : 'Pick the file', load, { multiple: true })}
      </div>
      ${loadingNotices(tables)}`;
  }

  private renderFault(message: string): TemplateResult {
    return html`<p class="notice row between">
      <span>${message}</span> ${smallButton('Run it again', () => this.result.run())}
    </p>`;
  }

  private renderResult(result: QueryResult): TemplateResult | typeof nothing {
    // The card itself says why a failed attempt failed.
    if ('error' in result)
      return this.view.head.answer === undefined ? nothing : this.renderFault(result.error);
    return html`<bw-paged-rows label="The query’s result" .result=${result}></bw-paged-rows>
      <div class="row between">
        <span class="muted">${sizeWords(result.rows.length, result.columns.length)}</span>
        <div class="row">
          <bw-copy-button label="Copy the table" .text=${() => exportTable(result, 'tsv')}></bw-copy-button>
          ${smallButton('Download CSV', () => download('result.csv', exportTable(result, 'csv')))}
        </div>
      </div>`;
  }
}
