import { LitElement, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import type { RunView } from './state/run-view.ts';

/** An element that shows one run, and again whenever it changes. It needs no store, so the first screen can use it. */
export class ViewElement extends LitElement {
  @property({ attribute: false }) view!: RunView;

  private watching?: AbortController;

  override connectedCallback(): void {
    super.connectedCallback();
    if (this.hasUpdated) this.watch();
  }

  override disconnectedCallback(): void {
    this.watching?.abort();
    super.disconnectedCallback();
  }

  protected override update(changed: PropertyValues): void {
    if (changed.has('view')) this.watch();
    super.update(changed);
  }

  private watch(): void {
    this.watching?.abort();
    this.watching = new AbortController();
    this.view.addEventListener('change', () => this.requestUpdate(), { signal: this.watching.signal });
  }
}
