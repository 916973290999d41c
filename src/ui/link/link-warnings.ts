import { findEntry } from '../../models/webllm/catalog.ts';
import type { GpuSupport } from '../../models/webllm/gpu.ts';
import { findTask } from '../../settings.ts';
import { addressesOf, remoteModel } from '../history/outside-sources.ts';
import type { Form } from '../state/form.ts';
import { type ModelForm, runsOnGpu } from '../state/model-form.ts';
import { ROLES } from './link-fields.ts';

function modelWarnings(model: ModelForm, gpu: GpuSupport): string[] {
  if (runsOnGpu(model.choice) && !gpu.available) {
    const name = findEntry(model.choice)?.label ?? 'a model from an address';
    return [
      `It asks for ${name}, which this device cannot run, so the form holds another model. ${gpu.reason}`,
    ];
  }
  const [address, library] = addressesOf(remoteModel(model));
  if (library !== undefined)
    return [
      `It names a model at ${address}, and a program to run it at ${library}. Go on only if you trust them.`,
    ];
  return address === undefined
    ? []
    : [
        `It names the server ${address}. If you start a search, the problem and any key that you type go there.`,
      ];
}

/** What a user should know of a link before acting on it. */
export function linkWarnings(form: Form, query: URLSearchParams, gpu: GpuSupport): string[] {
  const code = Object.entries(findTask(form.task).options).filter(
    ([name, { kind }]) => kind === 'code' && query.get(`task.${name}`)?.trim(),
  );
  const warnings = [
    ...ROLES.flatMap((role) => (query.has(role) ? modelWarnings(form[role], gpu) : [])),
    ...code.map(
      ([, { label }]) =>
        `It holds a ${label.toLowerCase()}, which is code. That runs only once you start a search, in a sandbox with no network.`,
    ),
    ...(query.has('prompts') ? ['It changes the prompts.'] : []),
  ];
  return [...new Set(warnings)];
}
