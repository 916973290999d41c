// What a link or an imported run names that its reader did not choose.
import type { Models } from '../../../workers/api/models.ts';
import { InputError } from '../../errors.ts';
import { describeEndpoint } from '../../models/endpoint.ts';
import type { ModelDescription } from '../../models/model.ts';
import { describeWebllm } from '../../models/webllm/source.ts';
import type { ModelForm } from '../state/model-form.ts';

/** Where using the model sends requests, if that is not the catalogue's own source. */
export function addressesOf(model?: ModelDescription): string[] {
  if (model?.kind === 'endpoint') return [model.url];
  return model?.kind === 'webllm' && model.library !== undefined ? [model.model, model.library] : [];
}

/** Throws an `InputError` if an address is malformed. */
export function remoteModel(form: ModelForm): ModelDescription | undefined {
  if (form.choice === 'endpoint') return describeEndpoint({ url: form.endpointUrl });
  if (form.choice === 'own') return describeWebllm({ model: form.weightsUrl, library: form.libraryUrl });
  return undefined;
}

function chosenAddresses(form: ModelForm): string[] {
  try {
    return addressesOf(remoteModel(form));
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
