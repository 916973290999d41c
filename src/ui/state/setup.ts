import { batch } from '@preact/signals-core';
import { dequal } from 'dequal/lite';
import type { Accesses } from '../../../workers/api/job.ts';
import { type GpuSupport, probeGpu } from '../../models/gpu.ts';
import type { Models } from '../../models/model.ts';
import { mapRoles, type Role, ROLES } from '../../search/roles.ts';
import { type Draft, withDraft } from './form/draft.ts';
import { type Form, hasStoredForm, loadForm, saveForm, withChange, withUsableModels } from './form/form.ts';
import { accessTo, keyedAddresses } from './form/model-form.ts';
import { tracked } from './tracked.ts';
import { savedVariants } from './variants.ts';

/** The form, with its undo and its keys, and the GPU, which decides the models that it may hold. */
export class Setup {
  @tracked form = loadForm();
  /** The form has never been changed in this browser. */
  @tracked isNew = !hasStoredForm();
  /** The form as it was before one click replaced much of it, and a sentence on that. It lasts until the next edit. */
  @tracked undoable?: { form: Form; message: string };
  /** The chosen task's saved prompts. */
  @tracked variants = savedVariants(this.form.task);
  /** Unset until `probe` has resolved. */
  @tracked gpu?: GpuSupport;
  readonly probe = probeGpu();
  /** Kept out of the form, which is stored. */
  readonly keys: Partial<Record<Role, string>> = {};

  constructor() {
    addEventListener('storage', () => this.variants.refresh());
    void this.probe.then((gpu) => {
      this.gpu = gpu;
      this.form = withUsableModels(this.form, gpu);
    });
  }

  edit(change: Partial<Form>): void {
    this.put(withChange(this.form, change));
  }

  editDraft(change: Partial<Draft>): void {
    this.edit(withDraft(this.form, change));
  }

  /** An edit that can be undone. After several in a row, undo goes back to what the user typed. */
  replace(form: Form, message: string): void {
    if (!dequal(form, this.form)) this.put(form, { form: this.undoable?.form ?? this.form, message });
  }

  undo(): void {
    if (this.undoable) this.put(this.undoable.form);
  }

  accessFor(models: Models): Accesses {
    return mapRoles(models, (model, role) => accessTo(model, this.form[role], this.keys[role]));
  }

  private put(form: Form, undoable?: Setup['undoable']): void {
    // Undo is not always exact, so whatever change follows a replacement is treated as one too.
    if (undoable ?? this.undoable) this.dropKeysFor(form);
    batch(() => {
      const isOtherTask = form.task !== this.form.task;
      this.form = isOtherTask ? withUsableModels(form, this.gpu) : form;
      if (isOtherTask) this.variants = savedVariants(form.task);
      this.undoable = undoable;
      this.isNew = false;
    });
    saveForm(this.form);
  }

  /** A key is for the server that it was typed beside. It goes when a link, or undo, swaps that for another. */
  private dropKeysFor(form: Form): void {
    for (const role of ROLES)
      if (!dequal(keyedAddresses(form[role]), keyedAddresses(this.form[role]))) delete this.keys[role];
  }
}
