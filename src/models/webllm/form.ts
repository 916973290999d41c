import { byteSize, downloadWords } from '../../byte-size.ts';
import { InputError } from '../../errors.ts';
import type { BackendForm, Device, FormField, ModelForm, Offer } from '../backend.ts';
import { FAST_PATH } from '../fast/field.ts';
import { type CatalogEntry, downloadOf, findEntry, gpuBytes, precisionOf, variantId } from './catalog.ts';
import { folderAt } from './folder-address.ts';
import { recommendation } from './recommended.ts';
import { SHORTLIST } from './shortlist.ts';
import { describeWebllm, type WebllmDescription } from './source.ts';

const FROM_URL = 'own';
const CAN_THINK = /^(?:Qwen3|DeepSeek-R1)/;
const STORED_WORDS = { whole: 'stored', partly: 'partly stored', none: undefined };

const THINKING: FormField = {
  name: 'thinking',
  label: 'Think first',
  default: false,
  help: 'The model reasons before each written reply. That takes up to 2,048 more tokens, which count against the budget.',
  folded: true,
  link: 'thinking',
};

const ADDRESSES: FormField[] = [
  {
    name: 'weightsUrl',
    label: 'Weights address',
    default: '',
    type: 'address',
    placeholder: 'https://huggingface.co/…-MLC',
    link: 'weights',
  },
  {
    name: 'libraryUrl',
    label: 'Library address',
    default: '',
    placeholder: 'https://…/model.wasm',
    link: 'library',
  },
];

const stateOf = (choice: string, { inventory }: Device): keyof typeof STORED_WORDS | undefined =>
  inventory && (inventory.find(({ id }) => id === choice)?.state ?? 'none');

function listedOffer(entry: CatalogEntry, device: Device): Offer {
  const variant = variantId(entry, !device.gpu?.available || device.gpu.f16);
  const size = STORED_WORDS[stateOf(entry.id, device) ?? 'none'] ?? downloadWords(downloadOf(variant));
  const licence = entry.licence ? ` Its licence is ${entry.licence}.` : '';
  return {
    label: `${entry.label} (${size})`,
    name: entry.label,
    help: `Runs on your GPU in ${precisionOf(variant)}, in about ${byteSize(gpuBytes(variant))} of its memory.${licence}`,
    fields: CAN_THINK.test(entry.id) ? [FAST_PATH, THINKING] : [FAST_PATH],
  };
}

function offer(choice: string, device: Device): Offer | undefined {
  const [entry, folder] = [findEntry(choice), folderAt(choice)];
  if (entry?.id === choice) return listedOffer(entry, device);
  if (folder) {
    const isGone = (stateOf(choice, device) ?? 'whole') !== 'whole';
    return {
      label: folder.label + (isGone ? ', files missing' : ''),
      name: folder.label,
      help: 'From your folder. Runs on your GPU.',
      fields: [FAST_PATH, THINKING],
      linkWarning: `It asks for ${folder.label}, a model from a folder. That must have been added under Models.`,
    };
  }
  if (choice !== FROM_URL) return undefined;
  return {
    label: 'My own, from a URL',
    name: 'a model from an address',
    help: 'MLC weights and their compiled library. Runs on your GPU.',
    fields: [...ADDRESSES, FAST_PATH, THINKING],
  };
}

export const webllmForm: BackendForm<WebllmDescription> = {
  fields: [...ADDRESSES, FAST_PATH, THINKING],
  choices: ({ inventory = [] }) => [
    ...SHORTLIST.map(({ id }) => id),
    ...inventory
      .filter(({ source, bytes }) => source === 'folder' || (source === 'list' && bytes > 0))
      .map(({ id }) => id),
    FROM_URL,
  ],
  offer,
  needsGpu: true,
  recommended: true,
  bestFor: recommendation,
  firstStep: 'The model runs on your GPU, and your problem stays on this device.',
  describe(form, gpu) {
    if (!gpu.available) throw new InputError(`${gpu.reason} Choose a model that needs no GPU.`);
    const thinking = form.thinking === true && offer(form.choice, {})?.fields.includes(THINKING);
    const entry = findEntry(form.choice);
    if (entry) return describeWebllm({ model: variantId(entry, gpu.f16), thinking });
    const typed = { model: String(form.weightsUrl), library: String(form.libraryUrl) };
    return describeWebllm({ ...(folderAt(form.choice)?.model ?? typed), thinking });
  },
  fieldsFor({ model, library = '' }): ModelForm {
    const choice = findEntry(model)?.id ?? folderAt(model)?.model.model;
    return choice === undefined ? { choice: FROM_URL, weightsUrl: model, libraryUrl: library } : { choice };
  },
  access: (_model, form) => ({ fastPath: form.fastPath === true }),
};
