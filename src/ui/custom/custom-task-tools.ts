import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { exportTask } from '../../custom-tasks/file.ts';
import { checkName } from '../../saved-items.ts';
import { smallButton } from '../buttons.ts';
import { fileButton } from '../file-buttons.ts';
import { SavedItemsElement } from '../saved-items-element.ts';
import { fieldStyles } from '../setup/fields.ts';
import { download } from '../state/files.ts';

const fileName = (name: string): string => `${name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-')}.task.json`;

/** Saves, deletes, exports and imports custom tasks. */
@customElement('bw-custom-task-tools')
export class CustomTaskTools extends SavedItemsElement {
  static override styles = fieldStyles;

  override connectedCallback(): void {
    super.connectedCallback();
    this.name = this.store.form.customTask;
  }

  override render(): TemplateResult {
    const { customTasks, form } = this.store;
    const { saved } = customTasks;
    const exportIt = (): void => {
      const name = checkName(this.name);
      download(fileName(name), exportTask(customTasks.fromForm(name)));
    };
    const action = (label: string, work: () => void): TemplateResult =>
      smallButton(label, () => this.act(work));
    return html`<div class="stack" role="group" aria-label="Custom task">
      ${this.renderSave(saved, 'Task name', (name) => customTasks.save(name))}
      <div class="row">
        ${action('Export', exportIt)}
        ${fileButton('Import', (file) => this.act(() => customTasks.import(file)))}
        ${saved.items.has(form.customTask) ? action('Delete', () => saved.remove(form.customTask)) : nothing}
        ${customTasks.isChanged ? action('Drop unsaved changes', () => customTasks.revert()) : nothing}
      </div>
      ${this.renderNotices(saved)}
    </div>`;
  }
}
