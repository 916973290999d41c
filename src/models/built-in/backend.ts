import type { AutoChoice, Task } from '../../tasks/task.ts';
import { type Backend, type FormField, type ModelForm, oneOffer } from '../backend.ts';
import { FAST_PATH } from '../fast/field.ts';
import type { GpuSupport } from '../gpu.ts';
import { onDemand } from '../on-demand.ts';
import { type BuiltInDescription, builtInDescription, describeBuiltIn } from './description.ts';

const ABOUT = 'A tiny Llama that was trained on number puzzles alone, and cannot chat.';

const isOnGpu = (form: ModelForm, gpu?: GpuSupport): boolean =>
  form.builtInOnGpu === true && gpu?.available === true;

const FIELDS: FormField[] = [
  {
    name: 'builtInOnGpu',
    label: 'Run it through WebLLM',
    default: false,
    help: 'The same weights on your GPU, to try WebGPU with no download. A model this small needs no GPU.',
    folded: true,
    shown: (_form, _role, gpu) => gpu?.available === true,
  },
  { ...FAST_PATH, shown: (form, _role, gpu) => isOnGpu(form, gpu) },
];

const isPuzzleTask = ({ id }: Task): boolean => id === 'game24';

const BEST_METHOD: AutoChoice = {
  method: 'best-first',
  options: { firstRuns: 2, runs: 1, lastRuns: 1 },
  reason: 'The built-in model values states well, so it pays to follow the best one at once.',
};

const OFFER = {
  label: 'Built-in puzzle specialist',
  name: 'the built-in model',
  help: `${ABOUT} It has its own prompts, and needs no download and no GPU.`,
  fields: FIELDS,
};

declare module '../model.ts' {
  interface Descriptions {
    'built-in': BuiltInDescription;
  }
}

export const builtIn: Backend<BuiltInDescription> = {
  kind: 'built-in',
  schema: builtInDescription,
  name: ({ engine }) => `Built-in puzzle specialist, which cannot chat${engine ? ', through WebLLM' : ''}`,
  exportedName: ({ version }) => `built-in (puzzle specialist that cannot chat, version ${version})`,
  badge: 'Specialist',
  quick: true,
  auto: (task) => (isPuzzleTask(task) ? BEST_METHOD : undefined),
  // On a GPU, the rounding depends on what else is in a batch.
  repeats: ({ engine }) => engine === undefined,
  timed: (model) => ({ ...model, engine: 'webllm' }),
  form: {
    ...oneOffer('built-in', OFFER),
    recommended: true,
    hasOwnPrompts: true,
    canDo: isPuzzleTask,
    firstStep: 'The built-in model runs at once, with nothing to download.',
    card: {
      name: 'The built-in model',
      about: `${ABOUT} It comes with the page, and knows up to five numbers from 1 to 13 and any target to 99.`,
    },
    describe: (form, gpu) => describeBuiltIn(isOnGpu(form, gpu)),
    fieldsFor: () => ({ choice: 'built-in' }),
    access: (_model, form) => ({ fastPath: form.fastPath === true }),
  },
  open: async (model, options) => (await onDemand(import('./model.ts'))).openBuiltIn(model, options),
};
