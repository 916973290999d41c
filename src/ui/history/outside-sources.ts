// What a link or an imported run names that its reader did not choose.
import { dequal } from 'dequal/lite';
import type { Models } from '../../../workers/api/models.ts';
import { InputError } from '../../errors.ts';
import { describeEndpoint } from '../../models/endpoint/model.ts';
import type { ModelDescription } from '../../models/model.ts';
import { folderAt } from '../../models/webllm/folder-address.ts';
import { describeWebllm } from '../../models/webllm/source.ts';
import type { ModelForm } from '../state/model-form.ts';

/** Where using the model sends requests, if that is not the catalogue's own source. */
export function addressesOf(model?: ModelDescription): string[] {
  if (model?.kind === 'endpoint') return [model.url];
  if (model?.kind !== 'webllm' || model.library === undefined) return [];
  return dequal(folderAt(model.model)?.model, model) ? [] : [model.model, model.library];
}

/** A server's address, or those of weights and their library. None while one is malformed. */
export function chosenAddresses(form: ModelForm): string[] {
  try {
    if (form.choice === 'endpoint') return addressesOf(describeEndpoint({ url: form.endpointUrl }));
    if (form.choice !== 'own') return [];
    return addressesOf(describeWebllm({ model: form.weightsUrl, library: form.libraryUrl }));
  } catch {
    return [];
  }
}

/** The user chooses an address by putting it in the form. */
export function checkChosen(model: ModelDescription, form: Record<keyof Models, ModelForm>): void {
  const chosen = [form.model, form.evaluator].flatMap(chosenAddresses);
  const others = addressesOf(model).filter((address) => !chosen.includes(address));
  if (others.length === 0) return;
  throw new InputError(
    `This run was imported, and would contact ${others.join(' and ')}, which you have not chosen. Nothing was sent. If you trust it, enter it under Model, and try again.`,
  );
}
