// Trying an answer on inputs of the user's own, and making tests of those that it gets wrong.
import type { CheckContext } from './check-context.ts';
import type { FieldValues } from './fields.ts';
import type { Prober } from './prober.ts';

export interface TryoutResult {
  /** The input in the task's own spelling. */
  input: string;
  /** What the answer made of it. */
  result: string;
  /** `result` says why there is none. */
  failed?: boolean;
}

/** From `start` up to `end`, as `slice` counts. */
export interface Range {
  start: number;
  end: number;
}

/** Where an answer matches in a text. */
export interface Marks {
  /** Of the answer's groups, in order. A group without a name has its number. */
  names: string[];
  /** In order, and never overlapping. One may be empty. Groups may nest, or lie outside their match by a lookaround. */
  matches: (Range & { groups: (Range & { name: string })[] })[];
  /** The text has further matches, which are not listed. */
  more: boolean;
  /** The whole text after an answer that replaces. */
  replaced?: string;
}

/** `unavailable` says why the language has no code that behaves as the answer does. */
export type Snippet = { language: string } & ({ code: string } | { unavailable: string });

/** `run`, `mark` and `withTest` throw an `InputError` that names what is wrong with what was typed. */
export interface Tryout {
  /** Set where there are only two results. Otherwise the user types the right one. */
  readonly results?: readonly [string, string];
  /** How the user writes the right result, in a sentence. */
  readonly resultHelp?: string;
  /** How an input is written, in a sentence. */
  inputHelp(problem: string): string;
  run(problem: string, answer: string, typed: string, context: CheckContext): Promise<TryoutResult>;
  /** The problem's fields, with a test that `input` gives `expected`. */
  withTest(fields: FieldValues, input: string, expected: string): FieldValues;
  /** Whether the problem says exactly what `input` must give. */
  hasTest(problem: string, input: string): boolean;
  /** Whether an answer to the one is an attempt at the other. */
  areAlike(problem: string, other: string): boolean;
  /** Finds an answer's matches in a longer text. */
  mark?(problem: string, answer: string, text: string, context: CheckContext): Promise<Marks>;
  /** The answer as code to copy, in each language on offer. Nothing is run. */
  snippets?(problem: string, answer: string, context: CheckContext): Promise<Snippet[]>;
  /** For a task whose problems differ in their kind of result. It replaces `results` and `resultHelp`. */
  resultsFor?(problem: string): Pick<Tryout, 'results' | 'resultHelp'>;
  /** Lets a search compare its answers, and ask about them. */
  readonly prober?: Prober;
}

/** The tryout, with the results that this problem has. */
export const tryoutFor = (tryout: Tryout, problem: string): Tryout => ({
  ...tryout,
  ...tryout.resultsFor?.(problem),
});
