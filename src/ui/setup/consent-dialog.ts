import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { sharedStyles } from '../shared-styles.ts';
import { StoreElement } from '../store-element.ts';
import { byteSize, modelName } from '../words.ts';

export const dialogStyles = css`
  dialog {
    width: min(420px, 100% - 24px);
    color: inherit;
    overflow-wrap: anywhere;
  }
  dialog::backdrop {
    background: rgb(0 0 0 / 45%);
  }
  dialog .row {
    justify-content: end;
  }
`;

/** Asks before any model is downloaded. */
@customElement('bw-consent-dialog')
export class ConsentDialog extends StoreElement {
  static override styles = [sharedStyles, dialogStyles];

  override render(): TemplateResult | typeof nothing {
    const { activity } = this.store.jobs;
    if (activity.kind !== 'asking') return nothing;
    const { model, bytes, answer } = activity;
    const source =
      model.library === undefined
        ? 'from huggingface.co, and its program from raw.githubusercontent.com'
        : `of weights from ${new URL(model.model).host}, and a program from ${new URL(model.library).host}. Go on only if you trust that source`;
    const { free = Infinity } = this.store.models.room ?? {};
    const onClose = (event: Event): void =>
      answer((event.target as HTMLDialogElement).returnValue === 'download');
    return html`
      <dialog class="panel" aria-labelledby="title" @close=${onClose}>
        <form method="dialog" class="stack">
          <h2 id="title">Download ${modelName(model)}?</h2>
          <p>This fetches about <strong>${byteSize(bytes)}</strong> ${source}.</p>
          <p class="muted">The browser keeps it for next time. Your problems stay on this device.</p>
          ${bytes > free ? html`<p class="notice">It may not fit: the browser has about ${byteSize(free)} free.</p>` : nothing}
          <div class="row">
            <button value="">Not now</button>
            <button value="download" class="primary" autofocus>Download</button>
          </div>
        </form>
      </dialog>
    `;
  }

  override updated(): void {
    const dialog = this.renderRoot.querySelector('dialog');
    if (dialog && !dialog.open) dialog.showModal();
  }
}
