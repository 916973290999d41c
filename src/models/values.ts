import type { Result, WorkOf } from '../search/events.ts';
import type { Prompt } from '../tasks/prompts.ts';
import { VALUE_LABELS } from '../tasks/task.ts';
import type { Meter } from './meter.ts';

/** Votes in place of probabilities, where a server offers none. */
export const FALLBACK_VOTES = 3;
/** A written value or a rating that cannot be read is asked for once more. */
export const WRITTEN_TRIES = 2;

const RATINGS = Array.from({ length: 10 }, (_, index) => String(index + 1));
/** Two digits, and the token that ends them. */
export const RATING_TOKENS = 3;

type Written = NonNullable<WorkOf<'value'>['written']>;

const UNREADABLE: Result = { value: 0, unreadable: true };

/** The one label on a reply's last line. "Unsure", "not sure" and "Sure, I can help" give none. */
export function readValueWord(reply: string): keyof Written['scores'] | undefined {
  const lastLine = reply.trim().split('\n').at(-1) ?? '';
  const words: string[] = lastLine.toLowerCase().match(/[a-z]+(?:['’]t)?/g) ?? [];
  const found = (['sure', 'likely', 'impossible'] as const).filter((label) => words.includes(label));
  const lastClause = lastLine.split(/[,;:.] /).at(-1) ?? '';
  const negated = /\b(?:not|never|cannot|no|hardly)\b|n['’]t\b/i.test(lastClause);
  return found.length === 1 && words.at(-1) === found[0] && !negated ? found[0] : undefined;
}

export async function writtenValue(
  meter: Meter,
  prompt: Prompt,
  { scores, ...sampling }: Written,
): Promise<Result> {
  for (let attempt = 0; attempt < WRITTEN_TRIES; attempt++) {
    const reply = await meter.call(prompt, sampling);
    const word = reply && !reply.cutOff ? readValueWord(reply.text) : undefined;
    if (word) return { value: scores[word] };
  }
  return UNREADABLE;
}

export async function rating(meter: Meter, prompt: Prompt, temperature: number): Promise<Result> {
  for (let attempt = 0; attempt < WRITTEN_TRIES; attempt++) {
    const reply = await meter.call(prompt, { choices: RATINGS, temperature, maxTokens: RATING_TOKENS });
    const given = /^\W*(\d+)/.exec(reply?.text ?? '')?.[1] ?? '';
    if (RATINGS.includes(given)) return { value: Number(given) / RATINGS.length };
  }
  return UNREADABLE;
}

export async function labelValue(meter: Meter, prompt: Prompt): Promise<Result> {
  const [yes] = VALUE_LABELS;
  const votes: string[] = [];
  for (let attempt = 0; attempt < FALLBACK_VOTES; attempt++) {
    const reply = await meter.call(prompt, {
      choices: VALUE_LABELS,
      readFirstToken: true,
      maxTokens: 1,
      temperature: 1,
    });
    if (!reply) break;
    if (reply.probabilities) return { value: reply.probabilities[yes] ?? 0 };
    meter.notes.add('The model gave no probabilities for its verdict labels, so sampled votes stand in.');
    const word = /[a-z]+/i.exec(reply.text)?.[0].toLowerCase();
    votes.push(...VALUE_LABELS.filter((label) => label.toLowerCase() === word));
  }
  return votes.length > 0
    ? { value: votes.filter((vote) => vote === yes).length / votes.length }
    : UNREADABLE;
}
