import { atRest, type RunSummary } from '../../../runs/summary.ts';
import { TASKS } from '../../../tasks/registry.ts';
import { methodName, modelNames, shortened, STATUS_WORDS } from '../../words.ts';

export const titleOf = ({ name, settings }: Pick<RunSummary, 'name' | 'settings'>): string =>
  shortened(name ?? settings.problem, 80) || 'Untitled';

export const taskName = ({ settings: { task } }: RunSummary): string => TASKS[task]?.label ?? task;

export function restingStatus(summary: RunSummary): string {
  const { status, stopReason } = atRest(summary);
  return stopReason === 'interrupted' ? 'Interrupted' : STATUS_WORDS[status];
}

const originsOf = ({ steered, imported }: RunSummary): string[] => [
  ...(steered ? ['Steered'] : []),
  ...(imported ? ['Imported'] : []),
];

/** A run matches if each word of the query is somewhere in what the history says of it. */
export function matcherFor(query: string): ((summary: RunSummary) => boolean) | undefined {
  const words = query.toLowerCase().match(/\S+/g);
  if (!words) return undefined;
  return (summary) => {
    const { name, settings, answer } = summary;
    const facts = [taskName(summary), settings.method, methodName(settings), modelNames(settings)];
    const text = [name, settings.problem, answer, ...facts, restingStatus(summary), ...originsOf(summary)]
      .join('\n')
      .toLowerCase();
    // Otherwise "verified" would find the runs that are not.
    return words.every((word) => (word === 'verified' ? /\bverified/.test(text) : text.includes(word)));
  };
}
