import { css, html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { hrefOf } from '../route.ts';
import { backendFor } from '../state/form/model-form.ts';
import { StoreElement } from '../store-element.ts';

/** Stands where the result will be, and says how to get one with the chosen model. */
@customElement('bw-welcome')
export class Welcome extends StoreElement {
  static override styles = css`
    section.stack {
      justify-items: center;
      gap: 8px;
      padding: clamp(24px, 11cqi, 112px) 20px;
      border: 1px dashed var(--line-strong);
      border-radius: var(--radius);
      text-align: center;
    }
    p {
      max-width: 48ch;
    }
    svg {
      width: 96px;
      fill: var(--page);
      stroke: var(--line-strong);
      stroke-width: 1.5;
    }
    .found {
      stroke: var(--accent);
      stroke-width: 2;
    }
  `;

  override render(): TemplateResult {
    return html`<section class="stack">
      <svg viewBox="0 0 96 64" aria-hidden="true">
        <path d="M8 32 48 12M48 42l40 14" />
        <path class="found" fill="none" d="M8 32l40 10 40-16" />
        <circle cx="48" cy="12" r="5" />
        <circle cx="88" cy="56" r="5" />
        <g class="found">
          <circle cx="8" cy="32" r="5" />
          <circle cx="48" cy="42" r="5" />
          <circle cx="88" cy="26" r="5" fill="var(--accent)" />
        </g>
      </svg>
      <h2>The answer and its search will show here</h2>
      <p>
        Type a problem or pick an example, then press <strong>Solve</strong>.
        ${backendFor(this.store.form.model.choice)?.form.firstStep}
      </p>
      <p class="muted">New to these searches? <a href=${hrefOf('learn')}>See how they work</a>.</p>
    </section>`;
  }
}
