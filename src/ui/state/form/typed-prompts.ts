// Prompt edits as the form holds them. Stop strings are typed one a line, and stay as typed.
import { dequal } from 'dequal/lite';
import * as z from 'zod/mini';
import { readStrings, writeStrings } from '../../../tasks/fields.ts';
import { type PromptEdits, resolveTemplates, type Template } from '../../../tasks/prompts.ts';
import type { Task, TaskWording } from '../../../tasks/task.ts';
import { recordOf } from './typed.ts';

const typedTemplate = z.object({
  system: z.string(),
  question: z.string(),
  examples: z.array(z.tuple([z.string(), z.string()])),
  stop: z.string(),
});
export type TypedTemplate = z.infer<typeof typedTemplate>;

/** By template, only the parts that differ from the task's own. */
export const typedPrompts = recordOf(z.partial(typedTemplate));
export type TypedPrompts = z.infer<typeof typedPrompts>;

export function ownTemplates({ prompts }: TaskWording): Record<string, TypedTemplate> {
  return Object.fromEntries(
    Object.entries(resolveTemplates(prompts)).map(([name, template]) => [
      name,
      { ...template, stop: writeStrings(template.stop ?? []) },
    ]),
  );
}

/** A part that is typed back to the task's own is no longer an edit, so saved runs are found again. */
export function withPromptEdit(
  wording: TaskWording,
  typed: TypedPrompts,
  name: string,
  change: Partial<TypedTemplate>,
): TypedPrompts {
  const own: Partial<TypedTemplate> = ownTemplates(wording)[name] ?? {};
  const { [name]: earlier, ...others } = typed;
  const parts = Object.entries({ ...earlier, ...change }).filter(
    ([part, value]) => !dequal(value, own[part as keyof TypedTemplate]),
  );
  return parts.length > 0 ? { ...others, [name]: Object.fromEntries(parts) } : others;
}

/** Leaves out edits to templates that the task no longer has: the page could not show them to be mended. */
export function editsFrom(task: Task, typed: TypedPrompts): PromptEdits {
  const own = resolveTemplates(task.prompts);
  return Object.fromEntries(
    Object.entries(typed)
      .filter(([name]) => Object.hasOwn(own, name))
      .map(([name, { stop, ...parts }]): [string, Partial<Template>] => [
        name,
        stop === undefined ? parts : { ...parts, stop: readStrings(stop) },
      ]),
  );
}

export function typedFrom(edits: PromptEdits = {}): TypedPrompts {
  return Object.fromEntries(
    Object.entries(edits).map(([name, { stop, ...parts }]) => [
      name,
      stop === undefined ? parts : { ...parts, stop: writeStrings(stop) },
    ]),
  );
}
