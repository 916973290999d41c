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

/** `run` and `withTest` throw an `InputError` that names what is wrong with what was typed. */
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
  /** Lets a search compare its answers, and ask about them. */
  readonly prober?: Prober;
}
