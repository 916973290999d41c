import { dequal } from 'dequal/lite';
import { EXAMPLE_TASKS } from '../../custom-tasks/examples.ts';
import { type CustomTask, exportTask, importTask, TASK_FORMAT } from '../../custom-tasks/file.ts';
import { checkName } from '../../saved-items.ts';
import { CUSTOMISABLE_TASK } from '../../tasks/registry.ts';
import { textOf } from './files.ts';
import { type Draft, draftOf, hasDraft, problemOf, withDraft, withoutDraft } from './form/draft.ts';
import { type Form, withDefaultModelFor, withTask } from './form/form.ts';
import { editsFrom, typedFrom } from './form/typed-prompts.ts';
import { typedOptionsFor } from './form/typed.ts';
import type { Setup } from './setup.ts';
import { TrackedItems } from './tracked-items.ts';

const SNIFFED_BYTES = 5_000_000;

export async function isTaskFile(file: File): Promise<boolean> {
  // A file that cannot be read is reported by whoever reads it next.
  const text = await file
    .slice(0, SNIFFED_BYTES)
    .text()
    .catch(() => '');
  return new RegExp(`"format"\\s*:\\s*"${TASK_FORMAT.format}"`).test(text);
}

const draftFor = ({ criteria, check, prompts, examples }: CustomTask): Draft => ({
  problem: examples[0] ?? '',
  options: typedOptionsFor(CUSTOMISABLE_TASK.options, { criteria, check }),
  prompts: typedFrom(prompts),
});

/** Custom tasks: those that come with the page, and the user's own. None is run here. */
export class CustomTasks {
  readonly saved = new TrackedItems<CustomTask>('branchwork:task:', { write: exportTask, read: importTask });

  constructor(private readonly setup: Setup) {
    addEventListener('storage', () => this.saved.refresh());
  }

  /** A saved task hides an example of the same name. */
  get examples(): CustomTask[] {
    return EXAMPLE_TASKS.filter(({ name }) => !this.saved.items.has(name));
  }

  get chosen(): CustomTask | undefined {
    return this.find(this.setup.form.customTask);
  }

  /** Whether the form's criteria, check or prompts differ from the chosen task's. */
  get isChanged(): boolean {
    const { chosen } = this;
    return (
      chosen !== undefined && !dequal({ ...this.fromForm(chosen.name), examples: chosen.examples }, chosen)
    );
  }

  /** Chooses a task, or with `name` a custom one. Changes typed into it earlier are still there. */
  choose(task: string, name = ''): void {
    const form = withTask(withDefaultModelFor(task, this.withoutDeletedTask(), this.setup.gpu), task, name);
    const custom = this.find(name);
    this.setup.edit(custom && !hasDraft(form) ? withDraft(form, draftFor(custom)) : form);
  }

  revert(): void {
    const { chosen, setup } = this;
    if (!chosen) return;
    const { options, prompts } = draftFor(chosen);
    setup.replace(withDraft(setup.form, { options, prompts }), 'The changes were dropped.');
  }

  /** The form's set-up as a task. Its question joins the task's examples. */
  fromForm(name: string): CustomTask {
    const { form } = this.setup;
    const { options, prompts } = draftOf(form);
    const earlier = name === form.customTask ? (this.chosen?.examples ?? []) : [];
    return {
      name,
      criteria: String(options.criteria ?? ''),
      check: String(options.check ?? ''),
      prompts: editsFrom(CUSTOMISABLE_TASK, prompts),
      examples: [...new Set([problemOf(form).trim(), ...earlier])].filter((example) => example !== ''),
    };
  }

  save(typedName: string): void {
    const { setup } = this;
    const name = checkName(typedName);
    this.saved.put(name, this.fromForm(name));
    setup.edit(withDraft(withTask(setup.form, CUSTOMISABLE_TASK.id, name), draftOf(setup.form)));
  }

  /** Replaces nothing: a different task of the same name gets a number. */
  async import(file: File): Promise<void> {
    const custom = importTask(await textOf(file));
    const isFree = (name: string): boolean => {
      const present = this.find(name);
      return present ? dequal(present, { ...custom, name }) : !this.saved.unreadable.includes(name);
    };
    let { name } = custom;
    for (let number = 2; !isFree(name); number++) name = `${custom.name} (${number})`;
    this.saved.put(name, { ...custom, name });
    this.setup.edit(
      withDraft(withTask(this.withoutDeletedTask(), CUSTOMISABLE_TASK.id, name), draftFor(custom)),
    );
  }

  private find(name: string): CustomTask | undefined {
    return this.saved.items.get(name) ?? EXAMPLE_TASKS.find((task) => task.name === name);
  }

  /** A deleted task stays in the form until another is chosen. */
  private withoutDeletedTask(): Form {
    const { form } = this.setup;
    return form.customTask && !this.chosen ? withoutDraft(form) : form;
  }
}
