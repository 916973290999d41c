import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { NamedFile } from '../../tasks/tables.ts';
import { smallButton } from '../buttons.ts';
import { fileButton } from '../file-buttons.ts';
import { FocusKeeper } from '../focus-keeper.ts';
import { StoreElement } from '../store-element.ts';
import { wholeNumber } from '../words.ts';
import { loadingNotices, whyMissing } from './file-words.ts';

/** The files that the form's problem names, and whether each is at hand. */
@customElement('bw-file-list')
export class FileList extends StoreElement {
  static override styles = css`
    .stack {
      gap: 4px;
    }
    #label {
      font-size: 0.85rem;
      font-weight: 600;
    }
    li {
      display: grid;
      grid-template-columns: minmax(0, 1fr) auto;
      gap: 8px;
      align-items: center;
    }
    .pick {
      padding: 10px;
      border: 1px dashed var(--line-strong);
      border-radius: 6px;
    }
  `;

  @property() label = '';
  readonly focusKeeper = new FocusKeeper(this, '.pick button');
  private revealed?: unknown;

  override render(): TemplateResult {
    const { page, tables } = this.store;
    const { named } = tables;
    return html`<div class="stack" role="group" aria-labelledby="label">
      <p id="label">${this.label}</p>
      ${
        named.length > 0
          ? html`<ul class="stack">
              ${named.map((file) => this.renderFile(file))}
            </ul>`
          : nothing
      }
      <p class="row pick muted">
        ${fileButton('Pick files', (...files) => tables.add(files), { multiple: true })}
        <span
          >CSV files, or a SQLite file.
          ${page === 'solve' ? 'You can also drop them anywhere.' : nothing}</span
        >
      </p>
      ${loadingNotices(tables)}
    </div>`;
  }

  /** A file may be dropped far from here. */
  override updated(): void {
    const { faults } = this.store.tables;
    if (faults.length > 0 && faults !== this.revealed) this.scrollIntoView({ block: 'nearest' });
    this.revealed = faults;
  }

  private renderFile(file: NamedFile): TemplateResult {
    const { tables } = this.store;
    const held = tables.find(file);
    const state = held
      ? html`<span class="muted">${wholeNumber(Math.ceil(held.size / 1000))} kB</span>`
      : whyMissing(file, tables);
    return html`<li class="notice ${held ? 'plain' : ''}">
      <span><strong>${file.name}</strong> ${state}</span>
      ${smallButton('Remove', () => tables.remove(file), { name: `Remove ${file.name}` })}
    </li>`;
  }
}
