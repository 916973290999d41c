import { METHODS } from './methods/registry.ts';
import type { Method } from './search/method.ts';
import { lookUp, type Options, type OptionSpec, resolveOptions } from './search/options.ts';

export const AUTO = 'auto';

export interface AutoChoice {
  method: string;
  options: Options;
  /** Why this method, for the page. docs/benchmarks.md has the figures. */
  reason: string;
}

const UNMEASURED: AutoChoice = {
  method: 'repeated-sampling',
  options: {},
  reason: 'No method has been measured on this task, so Auto writes several answers and keeps the best.',
};

const CHOICES: Record<string, AutoChoice> = {
  game24: {
    method: 'tot-bfs',
    options: {},
    reason: 'It solved the most hard puzzles of the methods measured.',
  },
  code: {
    method: 'repeated-sampling',
    options: { greedyFirst: true, temperature: 0.8, maxTokens: 400 },
    reason: 'It doubled the share that a small model solved. No other search has been measured on code.',
  },
  regex: {
    method: 'repeated-sampling',
    options: { greedyFirst: true, freeEvery: 3, temperature: 1, maxTokens: 120 },
    reason:
      'A small model seldom writes a whole pattern, so two attempts in three pick its pieces from a list.',
  },
  word: {
    method: 'self-consistency',
    options: { greedyFirst: true, weigh: true, lead: 3, maxTokens: 320 },
    reason:
      'With nothing to check an answer against, chains vote, and those with sound working count for more.',
  },
  arithmetic: {
    method: 'lats',
    options: {},
    reason: 'It solved the most simulated problems, with either kind of feedback.',
  },
};

/** What a back end says of its models, if anything. */
export interface KnowsBest {
  /** By task, where another method suits them than a chat model. */
  auto?: Record<string, AutoChoice>;
}

export function autoChoice(task: string, { auto }: KnowsBest = {}): AutoChoice {
  const choices = { ...CHOICES, ...auto };
  return (Object.hasOwn(choices, task) ? choices[task] : undefined) ?? UNMEASURED;
}

/** The method that `auto` stands for on a task, with the chosen options as its defaults. */
export function autoMethod(task: string, backend?: KnowsBest): Method {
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
