// From the form to a run's settings, and back.
import { dequal } from 'dequal/lite';
import type { Models } from '../../../workers/api/models.ts';
import { selfConsistency } from '../../methods/self-consistency.ts';
import type { GpuSupport } from '../../models/gpu.ts';
import type { RunSettings } from '../../runs/run.ts';
import { BUDGET_UNITS, DEFAULT_BUDGET } from '../../search/budget.ts';
import type { Budget } from '../../search/events.ts';
import { type Options, resolveOptions } from '../../search/options.ts';
import {
  checkSeed,
  findMethod,
  findTask,
  methodsFor,
  resolveMethodOptions,
  resolveSettings,
  wordingOf,
} from '../../settings.ts';
import { TASKS } from '../../tasks/registry.ts';
import type { Task, TaskWording } from '../../tasks/task.ts';
import { draftOf, problemOf, withDraft } from './draft.ts';
import { type Form, type TypedBudget, withTask } from './form.ts';
import { describeModel, isStandIn, SAME_MODEL } from './model-form.ts';
import { editsFrom, typedFrom } from './typed-prompts.ts';
import { optionsFrom, typedNumber, typedOptionsFor } from './typed.ts';

const REAL_MODEL_SECONDS = 120;

/** The method's options before the user's changes. */
export const presetOptions = ({ method, task, preset }: Form): Options =>
  resolveMethodOptions(findMethod(method, task), { preset: preset || undefined });

export const taskOptionsFrom = (form: Form): Options =>
  optionsFrom(findTask(form.task).options, draftOf(form).options);

/** For display: every task option's value, or the defaults while one of them has a fault. */
export function shownOptions(form: Form): Options {
  const { id, options } = findTask(form.task);
  try {
    return resolveOptions(options, taskOptionsFrom(form), id);
  } catch {
    return resolveOptions(options, {}, id);
  }
}

export const shownWording = (form: Form): TaskWording => wordingOf(findTask(form.task), shownOptions(form));

export const taskBudget = ({ task }: Pick<Form, 'task'>): Budget => findTask(task).budget ?? DEFAULT_BUDGET;

/**
 * On Solve, a real model is given time, since what a step takes depends on the model and the machine.
 * A vote keeps the task's steps too: they tell it when its leader can no longer be caught.
 */
function budgetFor(task: string, method: string, modelKinds: string[]): Budget {
  if (modelKinds.every(isStandIn)) return taskBudget({ task });
  return { ...(method === selfConsistency.id && taskBudget({ task })), seconds: REAL_MODEL_SECONDS };
}

export function solveBudget({ task, method, model, evaluator }: Form): Budget {
  const choices = [model.choice, evaluator.choice].filter((choice) => choice !== SAME_MODEL);
  return budgetFor(task, findMethod(method, task).standsFor ?? method, choices);
}

function hasUsualBudget({
  task,
  method,
  chosenMethod,
  model,
  evaluator = model,
  budget,
}: RunSettings): boolean {
  return dequal(budget, budgetFor(task, chosenMethod ?? method, [model.kind, evaluator.kind]));
}

/** The form has room for one unit. */
export function typedBudget(budget: Budget): TypedBudget {
  const unit = BUDGET_UNITS.findLast((known) => budget[known] !== undefined) ?? 'steps';
  return { amount: String(budget[unit] ?? ''), unit };
}

/** The problem as runs spell it. Nothing if the task cannot read it. */
export function spelling(task: Task, problem: string, options: Options = {}): string | undefined {
  try {
    return task.createWorld(problem, resolveOptions(task.options, options, task.id)).problem;
  } catch {
    return undefined;
  }
}

/** Where the chosen task cannot read the problem, one that can. Only tasks that make problems are that strict. */
export function taskMeant(form: Form): Task | undefined {
  const [chosen, problem] = [findTask(form.task), problemOf(form)];
  if (!chosen.generate || spelling(chosen, problem, shownOptions(form)) !== undefined) return undefined;
  return Object.values(TASKS).find(
    (task) => task !== chosen && task.generate && spelling(task, problem) !== undefined,
  );
}

export function modelsFrom({ model, evaluator }: Form, gpu: GpuSupport): Models {
  return {
    model: describeModel(model, gpu),
    evaluator: evaluator.choice === SAME_MODEL ? undefined : describeModel(evaluator, gpu),
  };
}

export function taskAndSeed(form: Form): Pick<RunSettings, 'task' | 'taskOptions' | 'seed'> {
  return {
    task: form.task,
    taskOptions: taskOptionsFrom(form),
    seed: checkSeed(typedNumber(form.seed, 'The seed')),
  };
}

/** Throws an `InputError` that names the first thing to mend. `usual` stands in where no budget is typed. */
export function settingsFrom(form: Form, gpu: GpuSupport, usual?: Budget): RunSettings {
  const { budget } = form;
  const changed = optionsFrom(findMethod(form.method, form.task).options, form.options, presetOptions(form));
  const request = {
    ...taskAndSeed(form),
    problem: problemOf(form),
    prompts: editsFrom(findTask(form.task), draftOf(form).prompts),
    method: form.method,
    options: { preset: form.preset || undefined, ...changed },
    budget: budget ? { [budget.unit]: typedNumber(budget.amount, 'The budget') } : usual,
  };
  const { model, evaluator } = modelsFrom(form, gpu);
  return resolveSettings(request, model, evaluator).settings;
}

/** Nothing while the form has a fault. */
export function validSettings(form: Form, gpu: GpuSupport, usual?: Budget): RunSettings | undefined {
  try {
    return settingsFrom(form, gpu, usual);
  } catch {
    return undefined;
  }
}

function withMethodOf(form: Form, { task, method, options }: RunSettings): Form {
  const known = methodsFor(task)[method];
  if (!known) return form;
  const preset = String(options.preset ?? '');
  const chosen = { ...form, method, preset: preset in known.presets ? preset : '' };
  return { ...chosen, options: typedOptionsFor(known.options, options, presetOptions(chosen)) };
}

/** The form that asks for a run again. The models stay, since they depend on the device and on keys. */
export function formFor(form: Form, settings: RunSettings): Form {
  const task = TASKS[settings.task];
  if (!task) return form;
  const options = typedOptionsFor(task.options, settings.taskOptions);
  // A run does not name its custom task, but one with the chosen task's criteria and check is of that task.
  const isOfChosenTask = task.id === form.task && dequal(options, draftOf(form).options);
  const drafted = withDraft(isOfChosenTask ? form : withTask(form, task.id), {
    problem: settings.problem,
    options,
    prompts: typedFrom(settings.promptEdits),
  });
  return {
    ...withMethodOf(drafted, settings),
    budget: hasUsualBudget(settings) ? undefined : typedBudget(settings.budget),
    seed: String(settings.seed),
  };
}
