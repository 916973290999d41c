import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { TreeNode } from '../../search/log.ts';
import { smallButton } from '../buttons.ts';
import { onSubmit } from '../events.ts';
import { FocusKeeper } from '../focus-keeper.ts';
import { errorNotice } from '../notices.ts';
import { codeField, fieldStyles, textField } from '../setup/fields.ts';
import { type Edit, isRevisable } from '../state/revisions.ts';
import type { RunView } from '../state/run-view.ts';
import { StoreElement } from '../store-element.ts';
import { viewOfTask } from '../task-views.ts';

const NOTHING_TO_IMPROVE =
  'It passes every test, so the search has nothing to go by. Add a test that it fails, and solve again.';

/** Edit and Improve, for one attempt. It shows nothing for any other node. */
@customElement('bw-attempt-actions')
export class AttemptActions extends StoreElement {
  static override styles = [
    fieldStyles,
    css`
      :host {
        display: contents;
      }
      .stack {
        gap: 8px;
      }
    `,
  ];

  @property({ attribute: false }) view!: RunView;
  @property({ attribute: false }) node!: TreeNode;
  /** One attempt may be shown in two places, and only the one that was pressed opens an editor. */
  @property() place = '';
  @state() private remark = '';
  readonly focusKeeper = new FocusKeeper(this, 'button');

  private get key(): string {
    return `${this.view.id} ${this.node.id} ${this.place}`;
  }

  override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('node')) this.remark = '';
  }

  override render(): TemplateResult | typeof nothing {
    const { view, node, key } = this;
    const { revisions } = this.store;
    if (!isRevisable(view, node)) return nothing;
    const edit = revisions.edits[key];
    const unavailable = !revisions.canAct(view);
    const check = (): Promise<void> => revisions.check(view, node, key);
    return html`<form class="stack" novalidate @submit=${onSubmit(check)}>
      ${edit ? [this.renderEditor(edit), errorNotice(edit.fault)] : nothing}
      <div class="row">
        ${
          edit
            ? html`<button class="small primary" aria-disabled=${unavailable}>Check the edit</button>`
            : smallButton('Edit', this.openEditor, { title: 'Change it yourself, and have it checked' })
        }
        ${smallButton('Improve', this.improve, { unavailable, title: 'Have the model search on from it' })}
        ${edit ? smallButton('Discard the edit', () => revisions.setEdit(key)) : nothing}
        <span class="muted" role="status">${edit && revisions.isWorking ? 'Checking…' : this.remark}</span>
      </div>
    </form>`;
  }

  private renderEditor(edit: Edit): TemplateResult {
    const { answer, language } = viewOfTask(this.view.head.settings.task);
    const onChange = (text: string): void => this.store.revisions.setEdit(this.key, { ...edit, text });
    const field = { id: 'edit', label: 'Your edit', value: edit.text, onChange };
    return answer === 'program' || language
      ? codeField(field, language)
      : textField({ ...field, mono: answer !== 'prose' });
  }

  private readonly openEditor = async (): Promise<void> => {
    const { view, node, key } = this;
    // The selection would otherwise follow the search away from the editor.
    if (view.isLive) view.select(node.id);
    this.remark = '';
    this.store.revisions.setEdit(key, { text: node.text });
    await this.updateComplete;
    this.focusOn('#edit, bw-code-editor');
  };

  private readonly improve = (): void => {
    const { view, node, key, store } = this;
    const isUnchanged = (store.revisions.edits[key]?.text ?? node.text) === node.text;
    if (isUnchanged && node.check?.status === 'pass') this.remark = NOTHING_TO_IMPROVE;
    else void store.revisions.improve(view, node, key);
  };
}
