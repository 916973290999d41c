import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { findTask } from '../../settings.ts';
import { pastedFile } from '../state/problem-sets.ts';
import { StoreElement } from '../store-element.ts';

const holdsFiles = ({ dataTransfer }: DragEvent): boolean => dataTransfer?.types.includes('Files') ?? false;

const isInField = (event: Event): boolean =>
  event
    .composedPath()
    .some((node) => node instanceof Element && node.matches('input, textarea, bw-code-editor'));

/** Takes files that are dropped anywhere on the page, and whatever is pasted outside a field. */
@customElement('bw-drop-target')
export class DropTarget extends StoreElement {
  static override styles = css`
    p {
      position: fixed;
      z-index: 1000;
      inset: 12px;
      display: grid;
      place-content: center;
      padding: 16px;
      border: 3px dashed var(--accent);
      border-radius: 14px;
      background: color-mix(in srgb, var(--accent-soft) 92%, transparent);
      font-size: 1.2rem;
      pointer-events: none;
    }
  `;

  /** A drag enters the next element before it leaves the last, so only the count tells that it has left the page. */
  @state() private entered = 0;

  override connectedCallback(): void {
    super.connectedCallback();
    const listening = new AbortController();
    this.onDisconnect(() => listening.abort());
    // Capturing keeps a dropped file from the editor, which would insert its text.
    const options = { signal: listening.signal, capture: true };
    addEventListener('dragenter', (event) => holdsFiles(event) && this.entered++, options);
    addEventListener('dragleave', () => (this.entered = Math.max(0, this.entered - 1)), options);
    addEventListener('dragover', (event) => holdsFiles(event) && event.preventDefault(), options);
    addEventListener('drop', this.onDrop, options);
    addEventListener('paste', this.onPaste, options);
  }

  override render(): TemplateResult | typeof nothing {
    if (this.entered === 0) return nothing;
    if (this.store.page === 'history') return html`<p>Drop runs to import them.</p>`;
    if (this.store.showsPurposes || (this.store.page === 'solve' && this.store.tables.areAskedAbout))
      return html`<p>Drop CSV files or a SQLite file to ask about. They stay on this device.</p>`;
    return html`<p>Drop runs, a saved task, or problems for ${findTask(this.store.form.task).label}.</p>`;
  }

  private take(files: File[]): void {
    void this.store.files.takeDropped(files, this.store.showsPurposes);
  }

  private readonly onDrop = (event: DragEvent): void => {
    this.entered = 0;
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    event.stopPropagation();
    this.take(files);
  };

  private readonly onPaste = (event: ClipboardEvent): void => {
    const { clipboardData } = event;
    if (!clipboardData || isInField(event)) return;
    // Cells copied from a spreadsheet come as text and as a picture, so the text goes first.
    const text = clipboardData.getData('text/plain');
    const copied = [...clipboardData.files].filter(({ type }) => !type.startsWith('image/'));
    if (copied.length > 0) this.take(copied);
    else if (text.trim() !== '') this.take([pastedFile(text)]);
  };
}
