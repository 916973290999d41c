// From the form to a comparison. A real model takes seconds a run, so its defaults are small.
import type { CompareJob } from '../../../workers/api/compare.ts';
import { AUTO } from '../../auto.ts';
import type { ComparedBudget } from '../../compare/plan.ts';
import { InputError, quote } from '../../errors.ts';
import type { GpuSupport } from '../../models/webllm/gpu.ts';
import { resolveOptions } from '../../search/options.ts';
import { findTask, methodsFor } from '../../settings.ts';
import type { ProblemItem } from '../../tasks/task.ts';
import { methodLabel } from '../words.ts';
import { draftOf, problemOf } from './draft.ts';
import { modelsFrom, taskAndSeed, taskBudget } from './form-settings.ts';
import type { Form } from './form.ts';
import { isStandIn } from './model-form.ts';
import { editsFrom, type TypedPrompts } from './typed-prompts.ts';

const MAX_COMPARED_PROBLEMS = 5000;
const FIRST_FOR_REAL_MODELS = [AUTO, 'direct'];
const USUAL_TOKENS = 2000;

export interface Tick {
  id: string;
  label: string;
  ticked: boolean;
}

export type Variants = ReadonlyMap<string, TypedPrompts>;

/** With every method in the table, `auto` would only repeat a row. */
export function methodTicks({ task, model, comparedMethods }: Form): Tick[] {
  const atFirst = (id: string): boolean =>
    isStandIn(model.choice) ? id !== AUTO : FIRST_FOR_REAL_MODELS.includes(id);
  return Object.values(methodsFor(task)).map(({ id, standsFor }) => ({
    id,
    label: methodLabel(id, standsFor),
    ticked: comparedMethods[id] ?? atFirst(id),
  }));
}

/** The task's own prompts, the editor's if they differ, and each saved variant. */
export function promptTicks(form: Form, variants: Variants): (Tick & { prompts: TypedPrompts })[] {
  const { prompts: edited } = draftOf(form);
  const isEdited = Object.keys(edited).length > 0;
  const offered = [
    { id: 'default', label: 'Default prompts', prompts: {}, atFirst: true },
    ...(isEdited ? [{ id: 'edited', label: 'Prompts as edited', prompts: edited, atFirst: true }] : []),
    ...[...variants].map(([label, prompts]) => ({ id: `saved:${label}`, label, prompts, atFirst: false })),
  ];
  return offered.map(({ atFirst, id, ...rest }) => {
    const key = `${form.task}:${id}`;
    return { ...rest, id: key, ticked: offered.length === 1 || (form.comparedPrompts[key] ?? atFirst) };
  });
}

export const typedCount = ({ comparedProblems, model }: Form): string =>
  comparedProblems ?? (isStandIn(model.choice) ? '50' : '5');

export function typedBudgets(form: Form): string {
  const { comparedBudgets, comparedUnit, model } = form;
  const inSolutions = isStandIn(model.choice) ? '2, 4, 8, 16' : '8';
  const inTokens = String(taskBudget(form).generatedTokens ?? USUAL_TOKENS);
  return comparedBudgets[comparedUnit] ?? (comparedUnit === 'solutions' ? inSolutions : inTokens);
}

function budgetsFrom(form: Form): ComparedBudget[] {
  const typed = typedBudgets(form);
  // Read as a list, this would be budgets of 1 and 500; read as one number, "100,200" would be wrong too.
  const unclear = /\b\d{1,3},\d{3}\b/.exec(typed);
  if (unclear) {
    throw new InputError(`${quote(unclear[0])} could be one budget or two. Drop the comma, or add a space.`);
  }
  const words = typed.split(/[\s,;]+/).filter((word) => word !== '');
  const bad = words.find((word) => !(Number(word) > 0 && Number.isFinite(Number(word))));
  if (bad !== undefined) throw new InputError(`A budget must be a number above 0, not ${quote(bad)}.`);
  if (words.length === 0) throw new InputError('Type at least one budget, such as 2, 4, 8.');
  return [...new Set(words.map(Number))].map((amount) => ({ [form.comparedUnit]: amount }));
}

function armsFrom(form: Form, variants: Variants): CompareJob['arms'] {
  const methods = methodTicks(form).filter(({ ticked }) => ticked);
  if (methods.length === 0) throw new InputError('Tick at least one method.');
  const wordings = promptTicks(form, variants).filter(({ ticked }) => ticked);
  if (wordings.length === 0) throw new InputError('Tick at least one set of prompts.');
  const onlyDefault = wordings.length === 1 && Object.keys(wordings[0]?.prompts ?? {}).length === 0;
  return methods.flatMap(({ id, label }) =>
    wordings.map((wording) => ({
      method: id,
      name: onlyDefault ? label : `${label} · ${wording.label}`,
      prompts: editsFrom(findTask(form.task), wording.prompts),
    })),
  );
}

function firstOf(file: readonly ProblemItem[], typed: string): ProblemItem[] {
  const count = typed.trim() === '' ? file.length : Number(typed);
  if (!Number.isInteger(count) || count < 1)
    throw new InputError('The number of problems must be a whole number above 0, or empty for all.');
  return file.slice(0, count);
}

/** A task that makes no problems is compared on the typed one, repeated. */
function madeProblems(form: Form): Pick<CompareJob, 'problems' | 'repeats'> {
  const count = Number(typedCount(form));
  if (!Number.isInteger(count) || count < 1 || count > MAX_COMPARED_PROBLEMS) {
    throw new InputError('The number of problems or repeats must be a whole number from 1 to 5,000.');
  }
  const { seed, taskOptions } = taskAndSeed(form);
  const task = findTask(form.task);
  const generated = task.generate?.(count, seed, resolveOptions(task.options, taskOptions, task.id));
  return generated ? { problems: generated, repeats: 1 } : { problems: [problemOf(form)], repeats: count };
}

export function comparisonFrom(
  form: Form,
  gpu: GpuSupport,
  { variants, file }: { variants: Variants; file?: readonly ProblemItem[] },
): CompareJob {
  return {
    ...taskAndSeed(form),
    ...modelsFrom(form, gpu),
    arms: armsFrom(form, variants),
    budgets: budgetsFrom(form),
    ...(file ? { problems: firstOf(file, form.comparedFromFile), repeats: 1 } : madeProblems(form)),
  };
}
