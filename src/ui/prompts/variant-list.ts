import { dequal } from 'dequal/lite';
import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { smallButton } from '../buttons.ts';
import { SavedItemsElement } from '../saved-items-element.ts';
import { fieldStyles } from '../setup/fields.ts';
import { draftOf, withDraft } from '../state/form/draft.ts';
import type { TypedPrompts } from '../state/form/typed-prompts.ts';
import { saveVariant } from '../state/variants.ts';

/** Saves the edited prompts under a name, and lists those saved for the task. */
@customElement('bw-variant-list')
export class VariantList extends SavedItemsElement {
  static override styles = fieldStyles;

  override render(): TemplateResult {
    const { variants, form } = this.store.setup;
    const save = (name: string): void => {
      saveVariant(variants, name, draftOf(form).prompts);
      this.name = '';
    };
    return html`<div class="stack" role="group" aria-label="Variants">
      ${this.renderSave(variants, 'Variant name', save)}
      <p class="muted">Saved variants can be run against each other under Compare.</p>
      ${[...variants.items].map(([name, prompts]) => this.renderVariant(name, prompts))}
      ${this.renderNotices(variants)}
    </div>`;
  }

  private renderVariant(name: string, prompts: TypedPrompts): TemplateResult {
    const { store } = this;
    const inUse = dequal(prompts, draftOf(store.form).prompts);
    const use = (): void =>
      store.setup.replace(withDraft(store.form, { prompts }), `The prompts are “${name}”.`);
    return html`<div class="beside">
      <span class="lines">${name}</span>
      <span class="row">
        ${smallButton(inUse ? 'In use' : 'Use', use, { name: `Use ${name}`, unavailable: inUse })}
        ${smallButton('Delete', () => this.act(() => store.setup.variants.remove(name)), { name: `Delete ${name}` })}
      </span>
    </div>`;
  }
}
