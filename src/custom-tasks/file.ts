// A custom task, which is a named set-up of criteria, a check function and prompts, and its file format.
import { en } from 'zod/locales';
import * as z from 'zod/mini';
import { InputError, messageOf } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { Options } from '../search/options.ts';
import { type PromptEdits, promptEdits, resolveTemplates } from '../tasks/prompts.ts';
import { checkExpression } from '../tasks/check-source.ts';
import { CUSTOMISABLE_TASK } from '../tasks/registry.ts';

export const TASK_FORMAT = { format: 'branchwork-task', version: 1 } as const;

const MAX_NAME_CHARACTERS = 100;
const MAX_FILE_CHARACTERS = 5_000_000;

const text = z.string().check(z.maxLength(LIMITS.problemCharacters));
// Strict, because a misspelt "check" would otherwise import as a task with no check.
const customTask = z.strictObject({
  name: z.string().check(z.trim(), z.minLength(1), z.maxLength(MAX_NAME_CHARACTERS)),
  criteria: z._default(text, ''),
  /** The source of the check function. Empty for none. */
  check: z._default(text, ''),
  prompts: z._default(promptEdits, {}),
  /** Questions to start from. */
  examples: z._default(z.array(text), []),
});
export type CustomTask = z.infer<typeof customTask>;
/** Only the name is required. */
export type CustomTaskInput = z.input<typeof customTask>;

function validated(data: unknown): CustomTask {
  const parsed = customTask.safeParse(data, { error: en().localeError });
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    const place = issue?.path.length ? `The task's field ${issue.path.join('.')}` : 'The task';
    throw new InputError(`${place} cannot be used. ${issue?.message ?? ''}.`);
  }
  const { check, prompts } = parsed.data;
  if (check.trim() !== '') checkExpression(check);
  resolveTemplates(CUSTOMISABLE_TASK.prompts, prompts);
  return parsed.data;
}

/** Refuses a task that `importTask` would. */
export function exportTask(custom: CustomTaskInput): string {
  const file = `${JSON.stringify({ ...TASK_FORMAT, ...validated(custom) }, null, 2)}\n`;
  checkSize(file);
  return file;
}

function checkSize(file: string): void {
  if (file.length > MAX_FILE_CHARACTERS) throw new InputError('A task file may be at most 5 MB.');
}

function parseJson(file: string): Record<string, unknown> {
  try {
    // `trim` also drops the byte-order mark that some editors add.
    return (JSON.parse(file.trim()) ?? {}) as Record<string, unknown>;
  } catch (error) {
    throw new InputError(`The task is not valid JSON: ${messageOf(error)}`);
  }
}

/** Parses the check function, and never runs it. */
export function importTask(file: string): CustomTask {
  if (typeof file !== 'string') throw new InputError('A task file must be given as text.');
  checkSize(file);
  const { format, version, ...fields } = parseJson(file);
  if (format !== TASK_FORMAT.format) throw new InputError('This JSON is not a Branchwork task.');
  if (version !== TASK_FORMAT.version) {
    throw new InputError(
      typeof version === 'number' && version > TASK_FORMAT.version
        ? `This task has format version ${version}, which needs a newer Branchwork.`
        : `The task's field version must be ${TASK_FORMAT.version}.`,
    );
  }
  return validated(fields);
}

/** The part of a request that a custom task decides: `solve({ ...withTask(custom), problem, model })`. */
export function withTask(custom: CustomTaskInput): {
  task: string;
  taskOptions: Options;
  prompts: PromptEdits;
} {
  const { criteria, check, prompts } = validated(custom);
  return { task: CUSTOMISABLE_TASK.id, taskOptions: { criteria, check }, prompts };
}
