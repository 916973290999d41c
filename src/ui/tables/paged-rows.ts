import { html, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { ResultTable } from '../../tasks/tables.ts';
import { BaseElement } from '../base-element.ts';
import { Pager } from '../pager.ts';
import { grid, gridStyles } from './grid.ts';

const PAGE_ROWS = 10;

/** A query's result, a page at a time. */
@customElement('bw-paged-rows')
export class PagedRows extends BaseElement {
  static override styles = gridStyles;

  @property() label = '';
  @property({ attribute: false }) result!: ResultTable;
  private readonly pager = new Pager(this, PAGE_ROWS);

  override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('result')) this.pager.turnTo(0);
  }

  override render(): TemplateResult {
    const { columns, rows } = this.result;
    const headings = columns.map((name) => ({ name }));
    return html`<div class="stack">
      ${grid(this.label, headings, this.pager.rowsOf(rows))} ${this.pager.controls(rows.length)}
    </div>`;
  }
}
