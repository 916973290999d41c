import { css, html, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { BaseElement } from './base-element.ts';

@customElement('bw-copy-button')
export class CopyButton extends BaseElement {
  static override styles = css`
    :host {
      position: relative;
    }
    /* Laid over the page, so that nothing moves. */
    span {
      position: absolute;
      top: calc(100% + 2px);
      right: 0;
      width: max-content;
      max-width: 8rem;
      border-radius: 4px;
      background: var(--panel);
    }
  `;

  /** Text that is dear to make is given as a function. */
  @property() text: string | (() => string) = '';
  @property() label = 'Copy';
  @state() private message = '';

  override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('text')) this.message = '';
  }

  override render(): TemplateResult {
    return html`<span class="muted" aria-live="polite">${this.message}</span>
      <button class="small" @click=${this.copy} @blur=${() => (this.message = '')}>${this.label}</button>`;
  }

  private readonly copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(typeof this.text === 'string' ? this.text : this.text());
      this.message = 'Copied';
    } catch {
      // Plain-HTTP pages have no clipboard.
      this.message = 'The browser refused. Select the text to copy it.';
    }
  };
}
