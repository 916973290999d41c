// The jobs that Solve opens on, and the form that each leads to.
import type { GpuSupport } from '../../../models/gpu.ts';
import { resolveOptions } from '../../../search/options.ts';
import { findTask } from '../../../settings.ts';
import type { Purpose } from '../../../tasks/purpose.ts';
import { TASKS } from '../../../tasks/registry.ts';
import type { Task } from '../../../tasks/task.ts';
import { fieldsOf, problemOf, withDraft, withoutDraft } from './draft.ts';
import { type Form, withChange, withTask } from './form.ts';
import { firstChatModel, firstUsable, isQuick } from './model-form.ts';

const PURPOSES = import.meta.glob<Purpose>('../../../tasks/*/purpose.ts', { eager: true, import: 'purpose' });

const purposeOf = ({ id, label, verified, instructions }: Task): Purpose =>
  PURPOSES[`../../../tasks/${id}/purpose.ts`] ?? { name: label, check: verified ?? instructions };

export interface ListedPurpose extends Purpose {
  /** The tasks that serve it, each with an example of it. */
  examples: ReadonlyMap<string, string>;
  /** Its problems are made up, where the others' are brought. */
  isExercise: boolean;
}

const isRepair = (task: Task, problem: string): boolean =>
  task.createWorld(problem, resolveOptions(task.options, {}, task.id)).original !== undefined;

/** Fixing a function comes first, and then each task in the registry's order. */
export function listPurposes(): ListedPurpose[] {
  const repairs = new Map<string, string>();
  const ofTasks = Object.values(TASKS).map((task): ListedPurpose => {
    const toFix = task.writesPrograms ? task.examples.filter((problem) => isRepair(task, problem)) : [];
    if (toFix[0]) repairs.set(task.id, toFix[0]);
    const examples = new Map([[task.id, task.examples.find((problem) => !toFix.includes(problem)) ?? '']]);
    return { ...purposeOf(task), examples, isExercise: task.generate !== undefined };
  });
  const fix = {
    name: 'Fix my function',
    check: 'Paste it with a test that it fails. The fix must pass all your tests.',
    examples: repairs,
    isExercise: false,
  };
  return repairs.size > 0 ? [fix, ...ofTasks] : ofTasks;
}

/** An exercise needs no download. A job needs a chat model: the blind search can fit a pattern, but reads no words. */
function modelFor(task: Task, isExercise: boolean, chosen: string, gpu: GpuSupport): string {
  if (isExercise) return firstUsable(task, gpu);
  return isQuick(chosen) ? (firstChatModel(task, gpu) ?? chosen) : chosen;
}

/** What the user has typed for the task stays. An example gives way to one of this purpose. */
export function withPurpose(own: Form, { examples, isExercise }: ListedPurpose, gpu: GpuSupport): Form {
  const [first = own.task] = examples.keys();
  const task = findTask(examples.has(own.task) ? own.task : first);
  const form = withTask(own, task.id);
  const problem = task.examples.includes(problemOf(form)) ? examples.get(task.id) : undefined;
  const choice = modelFor(task, isExercise, own.model.choice, gpu);
  return withChange(withDraft(form, { problem }), { model: { ...own.model, choice } });
}

/** Where the function is typed in another task's language: that task, and the field that holds it. */
export function otherLanguage(form: Form): { task: Task; field: string } | undefined {
  const [chosen, typed] = [findTask(form.task), fieldsOf(form)];
  const { fields = [] } = chosen;
  // With no signature, the function is read from the first field.
  const signature = fields.find(({ kind }) => kind === 'code')?.name ?? '';
  const field = typed[signature]?.trim() ? signature : (fields[0]?.name ?? '');
  const isIn = (task: Task): boolean | undefined => purposeOf(task).hasFunction?.(typed[field] ?? '');
  const task = isIn(chosen) === false ? Object.values(TASKS).find(isIn) : undefined;
  return task && { task, field };
}

/** Takes the typed problem to the task that it was meant for. Its options and prompts stay behind. */
export function withProblemMoved(form: Form, task: Task): Form {
  const { problems } = withoutDraft(form);
  const problem = task.fields ? fieldsOf(form) : problemOf(form);
  return withDraft(withTask({ ...form, problems }, task.id), { problem });
}
