import { html, nothing, type ReactiveControllerHost, type TemplateResult } from 'lit';
import { smallButton } from './buttons.ts';
import { wholeNumber } from './words.ts';

/** Shows a long list a page at a time, so that thousands of rows cost no more than a few. */
export class Pager {
  private page = 0;

  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly size: number,
  ) {}

  turnTo(page: number): void {
    this.page = page;
    this.host.requestUpdate();
  }

  rowsOf<Row>(rows: readonly Row[]): Row[] {
    const start = this.pageWithin(rows.length) * this.size;
    return rows.slice(start, start + this.size);
  }

  controls(count: number): TemplateResult | typeof nothing {
    if (count <= this.size) return nothing;
    const [page, last] = [this.pageWithin(count), this.lastPage(count)];
    const turn = (label: string, to: number): TemplateResult =>
      smallButton(label, () => this.turnTo(to), { unavailable: to === page });
    return html`<div class="row" role="group" aria-label="Pages">
      ${turn('First', 0)} ${turn('Previous', Math.max(0, page - 1))} ${turn('Next', Math.min(last, page + 1))}
      ${turn('Last', last)}
      <span class="muted" aria-live="polite">
        ${wholeNumber(page * this.size + 1)}–${wholeNumber(Math.min(count, (page + 1) * this.size))} of
        ${wholeNumber(count)}
      </span>
    </div>`;
  }

  private lastPage(count: number): number {
    return Math.max(0, Math.ceil(count / this.size) - 1);
  }

  private pageWithin(count: number): number {
    return Math.min(this.page, this.lastPage(count));
  }
}
