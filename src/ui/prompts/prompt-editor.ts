import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { smallButton } from '../buttons.ts';
import { fieldStyles, selectField } from '../setup/fields.ts';
import { fold, foldStyles } from '../setup/fold.ts';
import { draftOf, withDraft } from '../state/form/draft.ts';
import { shownWording } from '../state/form/form-settings.ts';
import { backendFor, SAME_MODEL } from '../state/form/model-form.ts';
import { choicesIn } from '../state/form/slots.ts';
import { ownTemplates, type TypedPrompts, withPromptEdit } from '../state/form/typed-prompts.ts';
import { StoreElement } from '../store-element.ts';
import { templateFields } from './template-fields.ts';
import './variant-list.ts';

/** What the usual templates are for. A task may have others. */
const USES: Record<string, string> = {
  answer: 'Asks for a whole answer.',
  choose: 'Asks the model to pick one of the legal steps.',
  chooseLast: 'Asks the model to pick the last step.',
  propose: 'Asks for several next steps, in free text.',
  step: 'Asks for the next step.',
  chain: 'Asks for all the steps and the answer.',
  rest: 'Asks for the steps that are left.',
  direct: 'Asks for the answer with no steps.',
  verdict: 'Asks for Yes or No on a state, to value it.',
  writtenVerdict: 'Asks for an opinion in words on a state, to value it.',
  program: 'Asks for a short program that works out the answer.',
  explanation: 'Asks for the whole solution, explained at length.',
  reflect: 'Asks what went wrong in a failed attempt.',
  rate: 'Asks for a rating from 1 to 10.',
};

/** The chosen task's prompts, folded away. */
@customElement('bw-prompt-editor')
export class PromptEditor extends StoreElement {
  static override styles = [
    fieldStyles,
    foldStyles,
    css`
      textarea {
        font-size: 0.8rem;
      }
      .example {
        gap: 6px;
        padding-left: 8px;
        border-left: 2px solid var(--line);
      }
    `,
  ];

  @state() private unfolded = false;
  @state() private picked?: string;

  override render(): TemplateResult {
    const edited = Object.keys(draftOf(this.store.form).prompts).length;
    const areUnused = choicesIn(this.store.form).every(
      (choice) =>
        choice === SAME_MODEL || backendFor(choice)?.synthetic || backendFor(choice)?.form.hasOwnPrompts,
    );
    const unedited = areUnused ? 'Not for this model' : 'The task’s own';
    return fold(
      {
        title: 'Prompts',
        summary: edited > 0 ? `${edited} edited${areUnused ? ', but not for this model' : ''}` : unedited,
        onToggle: (open) => (this.unfolded = open),
      },
      this.unfolded ? this.renderEditor() : nothing,
    );
  }

  private renderEditor(): TemplateResult {
    const { store } = this;
    const wording = shownWording(store.form);
    const { prompts } = draftOf(store.form);
    const own = ownTemplates(wording);
    // The task's own come before the shared ones, which few methods use.
    const names = [...new Set([...Object.keys(wording.prompts), ...Object.keys(own)])];
    const name = this.picked ?? names[0] ?? '';
    const template = own[name];
    const { [name]: edits, ...others } = prompts;
    const resetTo = (to: TypedPrompts): void =>
      store.setup.replace(withDraft(store.form, { prompts: to }), 'The prompts were reset.');
    return html`<div class="stack">
      ${selectField({
        id: 'name',
        label: 'Prompt',
        value: name,
        help: USES[name],
        choices: names.map((value) => ({ value, label: value in prompts ? `${value} (edited)` : value })),
        onChange: (value) => (this.picked = value),
      })}
      ${template && templateFields({ ...template, ...edits }, (change) => store.setup.editDraft({ prompts: withPromptEdit(wording, prompts, name, change) }))}
      <div class="row">
        ${smallButton('Reset this prompt', () => resetTo(others), { unavailable: edits === undefined })}
        ${smallButton('Reset all prompts', () => resetTo({}), { unavailable: Object.keys(prompts).length === 0 })}
      </div>
      <bw-variant-list></bw-variant-list>
    </div>`;
  }
}
