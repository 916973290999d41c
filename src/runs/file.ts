import { en } from 'zod/locales';
import { InputError, messageOf } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { ModelDescription } from '../models/model.ts';
import { parseHttpUrl } from '../models/url.ts';
import { Log } from '../search/log.ts';
import { type Run, run as runSchema, RUN_FORMAT } from './run.ts';

export const TOO_LARGE = 'A run file may be at most 200 MB.';

export function exportRun(run: Run): string {
  return JSON.stringify(run);
}

export function parseRunJson(text: string): unknown {
  try {
    // `trim` also drops the byte-order mark that some editors add.
    return JSON.parse(text.trim());
  } catch (error) {
    throw new InputError(`The run is not valid JSON: ${messageOf(error)}`);
  }
}

function checkFormat(data: unknown): void {
  const { format, version } = (data ?? {}) as Partial<Record<'format' | 'version', unknown>>;
  if (format !== RUN_FORMAT.format) throw new InputError('This JSON is not a Branchwork run.');
  if (typeof version === 'number' && version > RUN_FORMAT.version) {
    throw new InputError(`This run has format version ${version}, which needs a newer Branchwork.`);
  }
}

function checkAddresses(model?: ModelDescription): void {
  if (model?.kind === 'endpoint') parseHttpUrl(model.url, "The run's server address");
  if (model?.kind === 'webllm' && model.library !== undefined)
    for (const address of [model.model, model.library]) parseHttpUrl(address, "The run's model address");
}

export function importRun(text: string): Run {
  if (text.length > LIMITS.runFileCharacters) throw new InputError(TOO_LARGE);
  return checkRun(parseRunJson(text));
}

export function checkRun(data: unknown): Run {
  checkFormat(data);
  const parsed = runSchema.safeParse(data, { error: en().localeError });
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    throw new InputError(`The run is damaged at ${issue?.path.join('.') ?? ''}: ${issue?.message ?? ''}`);
  }
  const { settings, events, best } = parsed.data;
  checkAddresses(settings.model);
  checkAddresses(settings.evaluator);
  if (events.filter(({ type }) => type === 'node').length > LIMITS.nodes) {
    throw new InputError('A run may have at most 200,000 nodes.');
  }
  try {
    new Log(settings.budget, events).node(best ?? 0);
  } catch (error) {
    throw new InputError(`The run's events are damaged: ${messageOf(error)}`);
  }
  // The log decides, so that a file cannot drop the label.
  return events.some(({ type }) => type === 'steer') ? { ...parsed.data, steered: true } : parsed.data;
}
