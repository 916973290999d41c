// Trying an answer on inputs beyond its tests, and making tests of those.
import type { Options } from '../search/options.ts';
import type { World } from '../search/world.ts';
import type { CheckContext } from './check-context.ts';
import type { FieldValues } from './fields.ts';
import type { Templates } from './prompts.ts';

export interface TryoutResult {
  /** The input in the task's own spelling. */
  input: string;
  /** What the answer made of it. */
  result: string;
  /** `result` says why there is none. */
  failed?: boolean;
}

/** The result of an answer that ran out of time or memory. No test can ask for it. */
export const TOO_SLOW = 'takes too long';

export interface FurtherInput {
  /** In the task's own spelling. */
  text: string;
  /** In how many ways it is unlike the user's own inputs, and so may lie outside the problem. */
  oddness: number;
  /** Equal for inputs that try the same thing. */
  kind: string;
}

/** What further inputs may be made from, beside the problem. */
export interface Leads {
  /** The answers that are to be told apart. */
  rivals: readonly string[];
  /** Answers that failed only some tests. */
  nearMisses: readonly string[];
  /** The lines that `inputWriter` gave. */
  written: readonly string[];
}

/** The part of a task that a model needs in order to write its answer. */
export interface Writer {
  readonly instructions: string;
  readonly prompts: Templates;
  createWorld(problem: string, options: Options): World;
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
  countTests: (problem: string) => number;
  /** Tells a model what an input must give. */
  hint(input: string, expected: string): string;
  /** How many more attempts are worth making after a pass. */
  readonly usualRivals: number;
  /** Has the model write inputs for the same problem, one a line. */
  readonly inputWriter?: Writer;
  /** Inputs that the problem's tests do not have, always in the same order. */
  furtherInputs(problem: string, leads: Leads): FurtherInput[] | Promise<FurtherInput[]>;
  /** For each input, the result as `withTest` takes it, or nothing if it cannot be had or written down. */
  runAll(
    problem: string,
    answer: string,
    inputs: readonly string[],
    context: CheckContext,
  ): Promise<(string | undefined)[]>;
  /** Equal for results that count as one. By default, the result. */
  resultKey?(result: string): string;
}
