// What a user should know of a link before acting on it.
import type { GpuSupport } from '../../../models/gpu.ts';
import { ROLES } from '../../../search/roles.ts';
import { TASKS } from '../../../tasks/registry.ts';
import { chosenAddresses } from '../form/addresses.ts';
import type { Form } from '../form/form.ts';
import { backendFor, offerFor } from '../form/model-form.ts';

function deviceWarnings(choice: string, gpu: GpuSupport): string[] {
  const { name, linkWarning } = offerFor(choice) ?? {};
  if (backendFor(choice)?.form.needsGpu && !gpu.available)
    return [
      `It asks for ${name}, which this device cannot run, so the form holds another model. ${gpu.reason}`,
    ];
  return linkWarning === undefined ? [] : [linkWarning];
}

/** The task's options that hold code and are set, as a sentence names them. */
export const codeOptions = (task: string, isSet: (name: string) => boolean): string[] =>
  Object.entries(TASKS[task]?.options ?? {})
    .filter(([name, { kind }]) => kind === 'code' && isSet(name))
    .map(([, { label }]) => label.toLowerCase());

export function linkWarnings(form: Form, query: URLSearchParams, gpu: GpuSupport): string[] {
  const code = codeOptions(form.task, (name) => Boolean(query.get(`task.${name}`)?.trim()));
  const warnings = [
    ...ROLES.flatMap((role) => (query.has(role) ? deviceWarnings(form[role].choice, gpu) : [])),
    ...code.map(
      (what) =>
        `It holds a ${what}, which is code. That runs only once you start a search, in a sandbox with no network.`,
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
    const use = role === 'model' ? '' : ` as the ${role}`;
    return backendFor(form[role].choice)?.remote?.warning(addresses, use) ?? [];
  });
}
