import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { exportTask } from '../../tasks/open/custom.ts';
import { download, fileButton } from '../files.ts';
import { fieldStyles } from '../setup/fields.ts';
import { sharedStyles } from '../shared-styles.ts';
import { ShelfElement } from '../shelf-element.ts';
import { checkName } from '../../shelf.ts';

const fileName = (name: string): string => `${name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-')}.task.json`;

/** Saves, deletes, exports and imports set-ups of the `open` task. */
@customElement('bw-custom-task-tools')
export class CustomTaskTools extends ShelfElement {
  static override styles = [sharedStyles, fieldStyles];

  override connectedCallback(): void {
    super.connectedCallback();
    this.name = this.store.form.customTask;
  }

  override render(): TemplateResult {
    const { customTasks, form } = this.store;
    const { shelf } = customTasks;
    const exportIt = (): void => {
      const name = checkName(this.name);
      download(fileName(name), exportTask(customTasks.fromForm(name)));
    };
    const button = (label: string, work: () => void): TemplateResult =>
      html`<button class="small" @click=${() => this.act(work)}>${label}</button>`;
    return html`<div class="stack" role="group" aria-label="Custom task">
      ${this.renderSave(shelf, 'Task name', (name) => customTasks.save(name))}
      <div class="row">
        ${button('Export', exportIt)}
        ${fileButton('Import', (file) => this.act(() => customTasks.import(file)))}
        ${shelf.items.has(form.customTask) ? button('Delete', () => shelf.remove(form.customTask)) : nothing}
        ${customTasks.isChanged ? button('Drop unsaved changes', () => customTasks.revert()) : nothing}
      </div>
      ${this.renderNotices(shelf)}
    </div>`;
  }
}
