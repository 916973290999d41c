import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { RuntimeLoad } from '../../sandbox/loading.ts';
import { StoreElement } from '../store-element.ts';

function loadBox({ name, fraction }: RuntimeLoad): TemplateResult {
  const isFetched = fraction >= 1;
  return html`<div class="panel stack">
    <p class="row between">
      <strong id="phase">${isFetched ? 'Starting' : 'Loading'} ${name}</strong>
      <span class="muted" aria-hidden="true">${isFetched ? nothing : `${Math.round(fraction * 100)}%`}</span>
    </p>
    <progress aria-labelledby="phase" value=${isFetched ? nothing : fraction}></progress>
  </div>`;
}

/** Shows the runtime that a check waits for. It floats, because a check can be asked for far down the page. */
@customElement('bw-runtime-load')
export class RuntimeLoadBox extends StoreElement {
  static override styles = css`
    .panel {
      position: fixed;
      z-index: 500;
      inset: auto 12px 12px;
      gap: 4px;
      max-width: 18rem;
      margin: 0 auto;
      padding: 8px 14px;
      box-shadow: var(--lifted);
      /* A button may lie under it. */
      pointer-events: none;
    }
  `;

  override render(): TemplateResult {
    const { runtimeLoad } = this.store.jobs;
    return html`<div aria-live="polite">${runtimeLoad && loadBox(runtimeLoad)}</div>`;
  }
}
