import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { errorNotice } from '../notices.ts';
import { ViewElement } from '../view-element.ts';

/** What the model does with no search: its likeliest step, again and again. */
@customElement('bw-one-try')
export class OneTry extends ViewElement {
  static override styles = css`
    section.stack {
      gap: 6px;
      height: 100%;
      padding: 10px 14px;
    }
    ol {
      font: 0.875rem/1.5 var(--mono);
    }
    p {
      font-size: 0.875rem;
    }
  `;

  override render(): TemplateResult {
    const { log, head } = this.view;
    const steps = log.nodes.slice(1);
    const [look, word] = head.status === 'verified' ? ['verified', 'Right'] : ['not-found', 'Wrong'];
    const isChecked = !this.view.isLive && steps.at(-1)?.check !== undefined;
    return html`<section class="panel stack" aria-label="One try">
      <div class="row">
        ${isChecked ? html`<span class="badge ${look}">${word}</span>` : nothing}
        <strong>In one try</strong>
      </div>
      <ol>
        ${steps.map(({ text }) => html`<li>${text}</li>`)}
      </ol>
      ${errorNotice(head.error)}
      <p class="muted">The same model, taking its likeliest step each time.</p>
    </section>`;
  }
}
