// What the user has typed and chosen, as it is kept between visits.
import * as z from 'zod/mini';
import { withoutSecrets } from '../../models/url.ts';
import type { GpuSupport } from '../../models/gpu.ts';
import { BUDGET_UNITS } from '../../search/budget.ts';
import { DEFAULT_METHOD, findMethod, findTask, methodsFor } from '../../settings.ts';
import { TASKS } from '../../tasks/registry.ts';
import { comparedFields } from './compare-schema.ts';
import { canUse, firstUsable, type ModelForm, modelFormSchema, SAME_MODEL } from './model-form.ts';
import { typedPrompts } from './typed-prompts.ts';
import { oneOf, ownChoice, recordOf, text, typedOptions } from './typed.ts';

const STORAGE_KEY = 'branchwork:form';
const FIRST_TASK = 'arithmetic';

const typedBudget = z.object({ amount: z.string(), unit: z.enum(BUDGET_UNITS) });
export type TypedBudget = z.infer<typeof typedBudget>;

/** A first visit gets the simulated model and its task, which need no download and no GPU. */
const formSchema = z.object({
  task: oneOf(Object.keys(TASKS), FIRST_TASK),
  /** The name of the saved task that is chosen, if one is. `task` is then `open`. */
  customTask: text(''),
  // These three are kept by task, so that trying another loses nothing. `draft.ts` reads and writes them.
  problems: recordOf(z.union([z.string(), z.record(z.string(), z.string())])),
  taskOptions: recordOf(typedOptions),
  prompts: recordOf(typedPrompts),
  method: oneOf(Object.keys(methodsFor(FIRST_TASK)), DEFAULT_METHOD),
  preset: text(''),
  options: typedOptions,
  model: modelFormSchema('simulated', '10'),
  evaluator: modelFormSchema(SAME_MODEL, '100'),
  budget: ownChoice(typedBudget),
  seed: text('1'),
  ...comparedFields,
});
export type Form = z.infer<typeof formSchema>;

export function loadForm(): Form {
  try {
    const form = formSchema.parse(JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '{}'));
    return { ...form, preset: form.preset in findMethod(form.method, form.task).presets ? form.preset : '' };
  } catch {
    return formSchema.parse({});
  }
}

const toStore = (model: ModelForm): ModelForm => ({
  ...model,
  endpointUrl: withoutSecrets(model.endpointUrl),
});

export function saveForm(form: Form): void {
  const stored = { ...form, model: toStore(form.model), evaluator: toStore(form.evaluator) };
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(stored));
  } catch {
    // Where storage is blocked the form just starts afresh; saving a run reports the block.
  }
}

export function withUsableModels(form: Form, gpu?: GpuSupport): Form {
  const task = findTask(form.task);
  const { model, evaluator } = form;
  return {
    ...form,
    model: canUse(model.choice, task, gpu) ? model : { ...model, choice: firstUsable(task, gpu) },
    evaluator: canUse(evaluator.choice, task, gpu) ? evaluator : { ...evaluator, choice: SAME_MODEL },
  };
}

/** On another task `auto` is another method, to which the options typed for it do not apply. */
export function withTask(form: Form, task: string, customTask = ''): Form {
  const sameMethod = findMethod(form.method, task).standsFor === findMethod(form.method, form.task).standsFor;
  return { ...form, task, customTask, ...(!sameMethod && { preset: '', options: {} }) };
}
