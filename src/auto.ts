import { METHODS } from './methods/registry.ts';
import type { Backend } from './models/backend.ts';
import type { Method } from './search/method.ts';
import { lookUp, type OptionSpec, resolveOptions } from './search/options.ts';
import { TASKS } from './tasks/registry.ts';
import type { AutoChoice, Task } from './tasks/task.ts';

export const AUTO = 'auto';

const UNMEASURED: AutoChoice = {
  method: 'repeated-sampling',
  options: {},
  reason: 'No method has been measured on this task, so Auto writes several answers and keeps the best.',
};

/** A back end may know better than the task what suits its models. A caller's task may replace a registered one. */
export const autoChoice = (task?: Task, backend?: Pick<Backend, 'auto'>): AutoChoice =>
  (task && (backend?.auto?.(task) ?? task.auto ?? TASKS[task.id]?.auto)) ?? UNMEASURED;

/** The method that `auto` stands for on a task, with the chosen options as its defaults. */
export function autoMethod(task?: Task, backend?: Pick<Backend, 'auto'>): Method {
  const { method, options, reason } = autoChoice(task, backend);
  const base = lookUp(METHODS, method, 'method');
  const specs = Object.entries(base.options).map(([name, spec]): [string, OptionSpec] => [
    name,
    { ...spec, default: options[name] ?? spec.default } as OptionSpec,
  ]);
  // A preset is a published form, so it starts from the method's own defaults.
  const defaults = resolveOptions(base.options, {}, base.id);
  const presets = Object.entries(base.presets).map(([name, preset]): [string, typeof preset] => [
    name,
    { ...preset, options: { ...defaults, ...preset.options } },
  ]);
  return {
    ...base,
    presets: Object.fromEntries(presets),
    id: AUTO,
    label: 'Auto',
    summary: `Chooses ${base.label}. ${reason}`,
    options: Object.fromEntries(specs),
    standsFor: base.id,
  };
}
