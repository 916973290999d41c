// How runs, models and quantities are named on the page.
import type { Models } from '../../workers/api/models.ts';
import type { ComparedBudget } from '../compare/plan.ts';
import { METHODS } from '../methods/registry.ts';
import type { ModelDescription } from '../models/model.ts';
import { findEntry } from '../models/webllm/catalog.ts';
import { folderAt } from '../models/webllm/folder-address.ts';
import type { RunSettings } from '../runs/run.ts';
import { BUDGET_UNITS } from '../search/budget.ts';
import type { Budget, Status } from '../search/events.ts';

export const STATUS_WORDS: Record<Status, string> = {
  running: 'Searching',
  paused: 'Paused',
  verified: 'Verified',
  unverified: 'Unverified',
  'not-found': 'Not found',
  cancelled: 'Stopped',
  failed: 'Failed',
};

export const UNIT_WORDS: Record<keyof Budget, string> = {
  steps: 'steps',
  generatedTokens: 'generated tokens',
  tokens: 'tokens in all',
  seconds: 'seconds',
};

export const wholeNumber = (value: number): string => Math.round(value).toLocaleString('en');

export const several = (count: number, noun: string, plural = `${noun}s`): string =>
  `${wholeNumber(count)} ${count === 1 ? noun : plural}`;

/** On one line, and cut after a word where there is one to cut after. */
export function shortened(text: string, maxLength: number): string {
  const line = text.trim().replace(/\s+/g, ' ');
  if (line.length <= maxLength) return line;
  const lastSpace = line.lastIndexOf(' ', maxLength);
  return `${line.slice(0, lastSpace > maxLength / 2 ? lastSpace : maxLength).replace(/[,.:;]$/, '')}…`;
}

export function budgetName(budget: ComparedBudget): string {
  if ('solutions' in budget)
    return `${budget.solutions} ${budget.solutions === 1 ? 'solution' : 'solutions'}`;
  return BUDGET_UNITS.flatMap((unit) =>
    budget[unit] === undefined ? [] : [`${wholeNumber(budget[unit])} ${UNIT_WORDS[unit]}`],
  ).join(' or ');
}

export function byteSize(bytes: number): string {
  if (bytes >= 1e9) return `${(bytes / 1e9).toFixed(1)} GB`;
  return bytes >= 1e6 ? `${wholeNumber(bytes / 1e6)} MB` : `${wholeNumber(bytes / 1e3)} kB`;
}

export function moment(time: number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

export function modelName(model: ModelDescription): string {
  switch (model.kind) {
    case 'blind':
      return 'Blind search, no model';
    case 'simulated':
      return `Simulated model, ${model.parameters / 1e9}B${model.wrongApproach > 0 ? `, wrong approach ${model.wrongApproach}` : ''}`;
    case 'endpoint':
      return `${model.model || 'The model'} at ${new URL(model.url).host}`;
    case 'webllm':
      return (
        (findEntry(model.model) ?? folderAt(model.model))?.label ??
        model.model.replace(/^https?:\/\/|\/resolve\/main\/$/g, '')
      );
    case 'custom':
      return model.name;
  }
}

export function modelNames({ model, evaluator }: Models): string {
  return modelName(model) + (evaluator ? `, judged by: ${modelName(evaluator)}` : '');
}

/** `chosen` is the method that `auto` stands for. */
export function methodLabel(method: string, chosen?: string): string {
  return chosen === undefined ? (METHODS[method]?.label ?? method) : `Auto: ${methodLabel(chosen)}`;
}

export function methodName({ method, chosenMethod, options: { preset } }: RunSettings): string {
  return methodLabel(method, chosenMethod) + (preset === undefined ? '' : `, ${String(preset)} preset`);
}
