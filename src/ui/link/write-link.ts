import type { Role } from '../../../workers/api/models.ts';
import { withoutSecrets } from '../../models/url.ts';
import type { GpuSupport } from '../../models/gpu.ts';
import type { Options, OptionSpecs } from '../../search/options.ts';
import { DEFAULT_METHOD, findMethod, findTask } from '../../settings.ts';
import { presetOptions, settingsFrom } from '../state/form-settings.ts';
import type { Form } from '../state/form.ts';
import { type ModelForm, SAME_MODEL } from '../state/model-form.ts';
import { typedOptionsFor } from '../state/typed.ts';
import { comparisonFields } from './compare-link.ts';
import { detailsOf, type LinkedPage, usualModel } from './link-fields.ts';

type Fields = Record<string, string>;

function optionFields(owner: string, specs: OptionSpecs, values: Options, base?: Options): Fields {
  const changed = Object.entries(typedOptionsFor(specs, values, base));
  return Object.fromEntries(changed.map(([name, value]) => [`${owner}.${name}`, String(value)]));
}

/** The parts of an address that are never sent, or are dropped from a run, may hold a key. */
function withPlainAddresses(model: ModelForm): ModelForm {
  return {
    ...model,
    endpointUrl: withoutSecrets(model.endpointUrl),
    weightsUrl: withoutSecrets(model.weightsUrl),
  };
}

function modelFields(form: Form, role: Role): Fields {
  if (form[role].choice === SAME_MODEL) return {};
  const [model, usual] = [withPlainAddresses(form[role]), usualModel(role)];
  // A server is always named, so that a link never means whichever one its reader last used.
  const details = Object.entries(detailsOf(model.choice))
    .filter(([, place]) => place === 'endpointUrl' || model[place] !== usual[place])
    .map(([name, place]) => [`${role}.${name}`, String(model[place]).trim()] as const);
  return { [role]: model.choice, ...Object.fromEntries(details) };
}

function searchFields(form: Form, gpu: GpuSupport): Fields {
  const { task, problem, taskOptions, promptEdits, method, options, seed } = settingsFrom(form, gpu);
  return {
    task,
    problem,
    method,
    ...(form.preset !== '' && { preset: form.preset }),
    ...modelFields(form, 'model'),
    seed: String(seed),
    ...(form.budget && { [form.budget.unit]: form.budget.amount.trim() }),
    ...modelFields(form, 'evaluator'),
    ...optionFields('task', findTask(task).options, taskOptions),
    ...optionFields('method', findMethod(method, task).options, options, presetOptions(form)),
    ...(promptEdits && { prompts: JSON.stringify(promptEdits) }),
  };
}

/** The fields of a link to the form's set-up. Throws an `InputError` while the form has a fault. */
export function linkFields(form: Form, gpu: GpuSupport, page: LinkedPage = 'solve'): Fields {
  if (page === 'solve') return searchFields(form, gpu);
  const { method: _unused, ...shared } = searchFields(
    { ...form, method: DEFAULT_METHOD, preset: '', options: {} },
    gpu,
  );
  return { ...shared, ...comparisonFields(form, gpu) };
}
