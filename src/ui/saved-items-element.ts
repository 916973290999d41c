import { html, nothing, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { messageOf } from '../errors.ts';
import type { SavedItems } from '../saved-items.ts';
import { smallButton } from './buttons.ts';
import { onSubmit } from './events.ts';
import { errorNotice } from './notices.ts';
import { inputField } from './setup/fields.ts';
import { StoreElement } from './store-element.ts';

/** What the views of saved items share: saving under a name, undoing a deletion, and saying what went wrong. */
export class SavedItemsElement extends StoreElement {
  @state() protected name = '';
  @state() private fault?: string;

  protected async act(work: () => unknown): Promise<void> {
    try {
      await work();
      this.fault = undefined;
    } catch (error) {
      this.fault = messageOf(error);
    }
  }

  /** The button says so when saving would replace something. */
  protected renderSave<Item>(
    saved: SavedItems<Item>,
    label: string,
    save: (name: string) => void,
  ): TemplateResult {
    return html`<form class="beside" @submit=${onSubmit(() => this.act(() => save(this.name)))}>
        ${inputField({ id: 'name', label, value: this.name, onChange: (name) => (this.name = name) })}
        <button>${saved.items.has(this.name.trim()) ? 'Replace' : 'Save'}</button>
      </form>
      ${errorNotice(this.fault)}`;
  }

  protected renderNotices<Item>(saved: SavedItems<Item>): TemplateResult {
    const { removed, unreadable } = saved;
    const line = (classes: string, text: string, label: string, work: () => void): TemplateResult =>
      html`<p class="beside ${classes}"><span>${text}</span>${smallButton(label, () => this.act(work))}</p>`;
    return html`
      ${removed ? line('muted', `Deleted “${removed.name}”.`, 'Bring it back', () => saved.put(removed.name, removed.item)) : nothing}
      ${unreadable.map((name) => line('notice', `“${name}” is damaged, and cannot be read.`, 'Discard it', () => saved.remove(name)))}
    `;
  }
}
