import { html, nothing, type TemplateResult } from 'lit';
import type { Role } from '../../../workers/api/models.ts';
import { CATALOG, downloadBytes, findEntry } from '../../models/webllm/catalog.ts';
import { folderAt } from '../../models/webllm/folder-address.ts';
import { findTask } from '../../settings.ts';
import { canUse, type ModelForm, runsOnGpu, SAME_MODEL } from '../state/model-form.ts';
import type { Store } from '../state/store.ts';
import { byteSize } from '../words.ts';
import { type Choice, flagField, inputField, selectField } from './fields.ts';
import { modelAdvice } from './model-advice.ts';

type TypedField = Exclude<keyof ModelForm, 'fastPath'>;

const STORED_WORDS = { whole: 'stored', partly: 'partly stored', none: undefined };

function modelChoices({ models }: Store, chosen: string): Choice[] {
  const stored = (id: string): string | undefined =>
    STORED_WORDS[models.items.find((item) => item.id === id)?.state ?? 'none'];
  // The chosen folder stays in the list even when it is gone, or the picker would show another model.
  const folders = [...new Set([...models.items.map(({ id }) => id), chosen])].flatMap((id) => {
    const folder = folderAt(id);
    const isGone = models.stock && stored(id) !== STORED_WORDS.whole;
    return folder ? [{ value: id, label: folder.label + (isGone ? ', files missing' : '') }] : [];
  });
  return [
    { value: 'simulated', label: 'Simulated, for arithmetic' },
    ...CATALOG.map((entry) => ({
      value: entry.id,
      label: `${entry.label} (${stored(entry.id) ?? byteSize(downloadBytes(entry))})`,
    })),
    ...folders,
    { value: 'own', label: 'My own, from a URL' },
    { value: 'endpoint', label: 'On a server' },
    { value: 'blind', label: 'Blind search, no model' },
  ];
}

const HELP: Record<string, string> = {
  [SAME_MODEL]: 'Gives the verdicts, for the methods that ask for any.',
  simulated: 'A formula that errs as small models do. It is instant, and describes no real model.',
  blind: 'Picks legal steps at random. It is the control that shows what a model adds.',
  endpoint: 'Any OpenAI-compatible server, such as llama.cpp. Prompts are sent to it.',
  own: 'MLC weights and their compiled library. Runs on your GPU.',
};

function helpFor(choice: string, { gpu }: Store): string | undefined {
  const entry = findEntry(choice);
  if (!entry) return folderAt(choice) ? 'From your folder. Runs on your GPU.' : HELP[choice];
  const precision = gpu?.available && !gpu.f16 ? 'f32' : 'f16';
  return `Runs on your GPU in ${precision}, in about ${byteSize(entry.gpuMegabytes[precision] * 1e6)} of its memory.`;
}

function edit(store: Store, role: Role, change: Partial<ModelForm>): void {
  store.edit({ [role]: { ...store.form[role], ...change } });
}

const named = (role: Role, label: string): string =>
  role === 'model' ? label : `Evaluator’s ${label.toLowerCase()}`;

function fieldMaker(store: Store, role: Role) {
  return (
    name: TypedField,
    label: string,
    more: { type?: 'number'; placeholder?: string; help?: string },
  ): TemplateResult =>
    inputField({
      id: `${role}-${name}`,
      label: named(role, label),
      value: store.form[role][name],
      onChange: (value) => edit(store, role, { [name]: value }),
      ...more,
    });
}

/** These have good defaults, and so can be folded away. */
export function modelOptionFields(store: Store, role: Role): TemplateResult[] {
  const { choice, fastPath } = store.form[role];
  const field = fieldMaker(store, role);
  const number = (name: TypedField, label: string, help: string): TemplateResult =>
    field(name, label, { type: 'number', help });
  if (choice === 'endpoint')
    return [
      number(
        'concurrency',
        'Requests at once',
        'More keep a batching server busy. The search stays the same.',
      ),
    ];
  if (runsOnGpu(choice)) {
    const help =
      'Shares prefixes and batches branches, in up to 0.5 GB more GPU memory. Without it, WebLLM’s public API is used.';
    const onChange = (value: boolean): void => edit(store, role, { fastPath: value });
    return [
      flagField({ id: `${role}-fast`, label: named(role, 'Fast path'), help, value: fastPath, onChange }),
    ];
  }
  if (choice !== 'simulated') return [];
  const size = number('billions', 'Simulated size', 'In billions of parameters. Larger models slip less.');
  const doom = number(
    'wrongApproach',
    'Wrong approach',
    'The chance, from 0 to 1, that a fresh attempt is doomed from its start.',
  );
  return role === 'model' ? [size, doom] : [size];
}

function addressFields(store: Store, role: Role): TemplateResult[] {
  const field = fieldMaker(store, role);
  switch (store.form[role].choice) {
    case 'own':
      return [
        field('weightsUrl', 'Weights address', { placeholder: 'https://huggingface.co/…-MLC' }),
        field('libraryUrl', 'Library address', { placeholder: 'https://…/model.wasm' }),
      ];
    case 'endpoint':
      return [
        field('endpointUrl', 'Server address', { placeholder: 'http://127.0.0.1:8080/v1' }),
        field('endpointModel', 'Model name', { placeholder: 'If the server has several' }),
        inputField({
          id: `${role}-key`,
          label: named(role, 'Key'),
          type: 'password',
          placeholder: 'If needed; never saved',
          value: store.keys[role] ?? '',
          onChange: (value) => (store.keys[role] = value.trim()),
        }),
      ];
    default:
      return [];
  }
}

export function modelFields(store: Store, role: Role): TemplateResult {
  const { gpu, form } = store;
  const { choice } = form[role];
  const task = findTask(form.task);
  const models = modelChoices(store, choice);
  const choices = role === 'model' ? models : [{ value: SAME_MODEL, label: 'The model itself' }, ...models];
  return html`
    ${selectField(
      {
        id: role,
        label: role === 'model' ? 'Model' : 'Evaluator',
        value: choice,
        help: helpFor(choice, store),
        onChange: (value) => edit(store, role, { choice: value }),
      },
      choices.map((one) => ({ ...one, disabled: !canUse(one.value, task, gpu) })),
    )}
    ${role === 'model' ? modelAdvice(store) : nothing} ${addressFields(store, role)}
  `;
}
