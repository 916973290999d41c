import * as z from 'zod/mini';
import type { Access } from '../../../workers/api/models.ts';
import { InputError } from '../../errors.ts';
import { DEFAULT_CONCURRENCY, describeEndpoint } from '../../models/endpoint/model.ts';
import type { ModelDescription } from '../../models/model.ts';
import { describeSimulated } from '../../models/simulated/model.ts';
import { CATALOG, findEntry, variantId } from '../../models/webllm/catalog.ts';
import { folderAt } from '../../models/webllm/folder-address.ts';
import type { GpuSupport } from '../../models/gpu.ts';
import { recommendation } from '../../models/webllm/recommended.ts';
import { describeWebllm, type WebllmDescription } from '../../models/webllm/source.ts';
import { resolveOptions } from '../../search/options.ts';
import { isArithmetic } from '../../tasks/arithmetic/world.ts';
import type { Task } from '../../tasks/task.ts';
import { text, typedNumber } from './typed.ts';

/** The evaluator's choice when the model gives its own verdicts. */
export const SAME_MODEL = 'same';

const STAND_INS = ['simulated', 'blind'];
const WITHOUT_GPU = [...STAND_INS, 'endpoint'];
const CHOICES = [...CATALOG.map(({ id }) => id), 'own', ...WITHOUT_GPU];

/** One model's fields. They never hold the key. */
export interface ModelForm {
  /** A name from the list, or the address of a model from a folder. */
  choice: string;
  weightsUrl: string;
  libraryUrl: string;
  endpointUrl: string;
  endpointModel: string;
  concurrency: string;
  fastPath: boolean;
  billions: string;
  wrongApproach: string;
}

export function modelFormSchema(choice: string, billions: string): z.ZodMiniType<ModelForm> {
  const isKnown = (given: string): boolean =>
    [...CHOICES, choice].includes(given) || folderAt(given) !== undefined;
  const schema = z.object({
    choice: z.catch(z.string().check(z.refine(isKnown)), choice),
    weightsUrl: text(''),
    libraryUrl: text(''),
    endpointUrl: text('http://127.0.0.1:8080/v1'),
    endpointModel: text(''),
    concurrency: text(String(DEFAULT_CONCURRENCY)),
    fastPath: z.catch(z.boolean(), true),
    billions: text(billions),
    wrongApproach: text('0'),
  });
  return z.catch(schema, schema.parse({}));
}

export const isStandIn = (choice: string): boolean => STAND_INS.includes(choice);
export const runsOnGpu = (choice: string): boolean => choice !== SAME_MODEL && !WITHOUT_GPU.includes(choice);

/** Whether this browser can run the choice, on this task. Until the adapter answers, it is taken to be there. */
export function canUse(choice: string, task: Task, gpu?: GpuSupport): boolean {
  if (choice === SAME_MODEL || choice === 'endpoint') return true;
  if (runsOnGpu(choice)) return gpu?.available !== false;
  const [example] = task.examples;
  if (example === undefined) return choice === 'blind';
  const world = task.createWorld(example, resolveOptions(task.options, {}, task.id));
  return choice === 'blind' ? (world.legal ?? world.guide) !== undefined : isArithmetic(world);
}

export const needsRealModel = (task: Task): boolean => !STAND_INS.some((choice) => canUse(choice, task));

/** What stands in for a model that cannot be used: the simulated one, then a real one, then the control. */
export function firstUsable(task: Task, gpu?: GpuSupport): string {
  const real = recommendation(task.id)?.model ?? CATALOG[0].id;
  return ['simulated', real, 'blind'].find((choice) => canUse(choice, task, gpu)) ?? 'endpoint';
}

export function describeModel(form: ModelForm, gpu: GpuSupport): ModelDescription {
  if (form.choice === 'blind') return { kind: 'blind' };
  if (form.choice === 'endpoint')
    return describeEndpoint({ url: form.endpointUrl, model: form.endpointModel });
  if (form.choice === 'simulated') {
    const billions = typedNumber(form.billions, 'The size');
    if (!(billions >= 0.001 && billions <= 1e6)) {
      throw new InputError('The size must be from 0.001 to 1,000,000 billion parameters.');
    }
    return describeSimulated({
      parameters: Math.round(billions * 1e9),
      wrongApproach: typedNumber(form.wrongApproach, 'The chance of a wrong approach'),
    });
  }
  if (!gpu.available) throw new InputError(`${gpu.reason} Choose a model that needs no GPU.`);
  const entry = findEntry(form.choice);
  if (entry) return describeWebllm({ model: variantId(entry, gpu.f16) });
  return folderAt(form.choice)?.model ?? describeWebllm({ model: form.weightsUrl, library: form.libraryUrl });
}

/** The fields that choose a listed model, or one of the user's own. */
export function choiceFor({ model, library = '' }: WebllmDescription): Partial<ModelForm> {
  const choice = findEntry(model)?.id ?? folderAt(model)?.model.model;
  return choice === undefined ? { choice: 'own', weightsUrl: model, libraryUrl: library } : { choice };
}

/** A key goes only to the server that it was typed beside, whichever server an old run names. */
export function accessTo(model: ModelDescription | undefined, form: ModelForm, key?: string): Access {
  if (model?.kind !== 'endpoint') return { fastPath: form.fastPath };
  const isItsKey = key && describeEndpoint({ url: form.endpointUrl }).url === model.url;
  return {
    apiKey: isItsKey ? key : undefined,
    concurrency: typedNumber(form.concurrency, 'Requests at once'),
  };
}
