// The part of the form that belongs to the chosen task: its problem, options and prompts.
import { findTask } from '../../../settings.ts';
import { type FieldValues, joinFields, splitFields } from '../../../tasks/fields.ts';
import type { Form } from './form.ts';
import type { TypedPrompts } from './typed-prompts.ts';
import type { TypedOptions } from './typed.ts';

export interface Draft {
  /** Once a field is typed in, the fields are kept apart: joining them trims, which would move the cursor. */
  problem: string | FieldValues;
  options: TypedOptions;
  prompts: TypedPrompts;
}

export const customKey = (name: string): string => `custom:${name}`;

/** Names the chosen task, built in or saved. */
export const taskKey = ({ task, customTask }: Form): string => (customTask ? customKey(customTask) : task);

export const hasDraft = (form: Form): boolean => Object.hasOwn(form.taskOptions, taskKey(form));

export function draftOf(form: Form): Draft {
  const key = taskKey(form);
  return {
    problem: form.problems[key] ?? findTask(form.task).examples[0] ?? '',
    options: form.taskOptions[key] ?? {},
    prompts: form.prompts[key] ?? {},
  };
}

export function withDraft(form: Form, { problem, options, prompts }: Partial<Draft>): Form {
  const key = taskKey(form);
  return {
    ...form,
    ...(problem !== undefined && { problems: { ...form.problems, [key]: problem } }),
    ...(options && { taskOptions: { ...form.taskOptions, [key]: options } }),
    ...(prompts && { prompts: { ...form.prompts, [key]: prompts } }),
  };
}

export function withoutDraft(form: Form): Form {
  const key = taskKey(form);
  const without = <Value>({ [key]: _dropped, ...rest }: Record<string, Value>): Record<string, Value> => rest;
  const { problems, taskOptions, prompts } = form;
  return {
    ...form,
    problems: without(problems),
    taskOptions: without(taskOptions),
    prompts: without(prompts),
  };
}

export function problemOf(form: Form): string {
  const { problem } = draftOf(form);
  return typeof problem === 'string' ? problem : joinFields(findTask(form.task).fields ?? [], problem);
}

export function fieldsOf(form: Form): FieldValues {
  const { problem } = draftOf(form);
  return typeof problem === 'string' ? splitFields(findTask(form.task).fields ?? [], problem) : problem;
}
