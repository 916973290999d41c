import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import type { TaskView } from '../../tasks/view.ts';
import { BaseElement } from '../base-element.ts';
import type { Editor } from './code-mirror.ts';

/**
 * A labelled code editor, which dispatches `edit` with its text. It is a plain text area until
 * CodeMirror arrives, and stays one if that cannot be fetched.
 */
@customElement('bw-code-editor')
export class CodeEditor extends BaseElement {
  static override styles = css`
    :host {
      display: grid;
      gap: 3px;
      grid-template-columns: minmax(0, 1fr);
    }
    .label {
      font-size: 0.85rem;
      font-weight: 600;
    }
    .muted {
      font-size: 0.8rem;
    }
    .row {
      flex-wrap: nowrap;
    }
    .keys {
      visibility: hidden;
      font-size: 0.72rem;
    }
    :host(:focus-within) .keys {
      visibility: visible;
    }
    .cm-content:focus-visible {
      outline: none;
    }
    textarea {
      min-height: var(--editor-height, 0);
      font: 0.8rem/1.5 var(--mono);
    }
  `;

  @property() label = '';
  @property() help = '';
  @property() value = '';
  /** Read once, when the editor is made. */
  @property({ attribute: false }) language: TaskView['language'];
  @state() private editor?: Editor;

  override connectedCallback(): void {
    super.connectedCallback();
    void this.upgrade();
  }

  override disconnectedCallback(): void {
    this.editor?.destroy();
    this.editor = undefined;
    super.disconnectedCallback();
  }

  override focus(): void {
    if (this.editor) this.editor.focus();
    else void this.updateComplete.then(() => this.focusOn('textarea'));
  }

  override render(): TemplateResult {
    return html`
      <div class="row between">
        <span id="label" class="label" @click=${() => this.editor?.focus()}>${this.label}</span>
        <span id="keys" class="muted keys">${this.editor ? 'Tab indents. Esc, then Tab, leaves.' : ''}</span>
      </div>
      ${this.editor ? nothing : this.renderPlain()}
      <div id="mount"></div>
      <p id="help" class="muted" ?hidden=${!this.help}>${this.help}</p>
    `;
  }

  override updated(): void {
    this.editor?.show(this.value);
  }

  private renderPlain(): TemplateResult {
    return html`<textarea
      aria-labelledby="label"
      aria-describedby="help"
      spellcheck="false"
      rows=${Math.min(16, this.value.split('\n').length)}
      .value=${live(this.value)}
      @input=${(event: Event) => this.edited((event.target as HTMLTextAreaElement).value)}
    ></textarea>`;
  }

  private async upgrade(): Promise<void> {
    const [loaded, language] = await Promise.all([import('./code-mirror.ts'), this.language?.()]).catch(
      () => [],
    );
    await this.updateComplete;
    const parent = this.renderRoot.querySelector<HTMLElement>('#mount');
    if (!loaded || !parent || !this.isConnected || this.editor) return;
    const typingIn = this.renderRoot.querySelector<HTMLTextAreaElement>('textarea:focus');
    this.editor = loaded.createEditor({
      parent,
      language,
      text: this.value,
      attributes: { 'aria-labelledby': 'label', 'aria-describedby': 'help keys', tabindex: '0' },
      onEdit: (text) => this.edited(text),
      onSubmit: () => this.closest('form')?.requestSubmit(),
    });
    if (typingIn) this.editor.focus(typingIn.selectionStart);
  }

  private edited(text: string): void {
    this.value = text;
    this.dispatchEvent(new CustomEvent('edit', { detail: text }));
  }
}
