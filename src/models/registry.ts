import * as z from 'zod/mini';
import type { Backend } from './backend.ts';
import { blind } from './blind/backend.ts';
import { builtIn } from './built-in/backend.ts';
import { custom } from './custom/backend.ts';
import { endpoint } from './endpoint/backend.ts';
import type { ModelDescription } from './model.ts';
import { simulated } from './simulated/backend.ts';
import type { ModelStorage, ModelItem } from './storage.ts';
import { webllm } from './webllm/backend.ts';

/** The picker lists them in this order, and a task's default is the first that can do it. */
const REGISTERED = [builtIn, simulated, webllm, blind, endpoint, custom];

type Schema = (typeof REGISTERED)[number]['schema'];

export const modelDescription = z.discriminatedUnion(
  'kind',
  REGISTERED.map(({ schema }) => schema) as [Schema, ...Schema[]],
);

export const BACKENDS: readonly Backend[] = REGISTERED;

export function backendOf({ kind }: Pick<ModelDescription, 'kind'>): Backend {
  const backend = BACKENDS.find((known) => known.kind === kind);
  // A model that a caller wrote may describe itself in any way.
  return backend ?? custom;
}

export const storages = (): Promise<ModelStorage[]> =>
  Promise.all(BACKENDS.flatMap((backend) => backend.storage?.() ?? []));

export const listModels = async (hasF16: boolean): Promise<ModelItem[]> =>
  (await Promise.all((await storages()).map((storage) => storage.listModels(hasF16)))).flat();

export const timedModel = (model: ModelDescription): ModelDescription | undefined =>
  backendOf(model).timed?.(model);

export const isSynthetic = (model: ModelDescription): boolean => backendOf(model).synthetic !== undefined;

/** Where using the model sends requests, apart from the hosts of the listed models. */
export const addressesOf = (model: ModelDescription): string[] =>
  backendOf(model).remote?.addresses(model) ?? [];
