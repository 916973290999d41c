// What a user should know of a link before acting on it.
import { findEntry } from '../../models/webllm/catalog.ts';
import { folderAt } from '../../models/webllm/folder-address.ts';
import type { GpuSupport } from '../../models/gpu.ts';
import { findTask } from '../../settings.ts';
import { chosenAddresses } from '../history/outside-sources.ts';
import type { Form } from '../state/form.ts';
import { runsOnGpu } from '../state/model-form.ts';
import { ROLES } from './link-fields.ts';

function deviceWarnings(choice: string, gpu: GpuSupport): string[] {
  const folder = folderAt(choice)?.label;
  if (runsOnGpu(choice) && !gpu.available) {
    const name = findEntry(choice)?.label ?? folder ?? 'a model from an address';
    return [
      `It asks for ${name}, which this device cannot run, so the form holds another model. ${gpu.reason}`,
    ];
  }
  return folder
    ? [`It asks for ${folder}, a model from a folder. That must have been added under Models.`]
    : [];
}

export function linkWarnings(form: Form, query: URLSearchParams, gpu: GpuSupport): string[] {
  const code = Object.entries(findTask(form.task).options).filter(
    ([name, { kind }]) => kind === 'code' && query.get(`task.${name}`)?.trim(),
  );
  const warnings = [
    ...ROLES.flatMap((role) => (query.has(role) ? deviceWarnings(form[role].choice, gpu) : [])),
    ...code.map(
      ([, { label }]) =>
        `It holds a ${label.toLowerCase()}, which is code. That runs only once you start a search, in a sandbox with no network.`,
    ),
    ...(query.has('prompts') ? ['It changes the prompts.'] : []),
  ];
  return [...new Set(warnings)];
}

/** Of the addresses that came from links, those that the form still uses. */
export function addressWarnings(form: Form, linked: string[]): string[] {
  return ROLES.flatMap((role) => {
    const addresses = chosenAddresses(form[role]);
    if (!addresses.some((address) => linked.includes(address))) return [];
    const [address, library] = addresses;
    const use = role === 'evaluator' ? ' as the evaluator' : '';
    return library === undefined
      ? `It names the server ${address}${use}. If you start a search, your problem goes there, with any key typed beside that address.`
      : `It names a model at ${address}${use}, and a program to run it at ${library}. Go on only if you trust them.`;
  });
}
