// What a task supplies so that its answers can be compared on further inputs.
import type { Options } from '../search/options.ts';
import type { World } from '../search/world.ts';
import type { CheckContext } from './check-context.ts';
import type { Templates } from './prompts.ts';

/** The result of an answer that ran out of time or memory. No test can ask for it. */
export const TOO_SLOW = 'takes too long';

/** For each input, the result, or nothing if it cannot be had or written down. */
export type Results = (string | undefined)[];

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

/** What one small change makes of an answer. Code writes it, and it passes the problem's tests. */
export interface Variant {
  text: string;
  /** How likely it is to be what the user means, where the answer itself has a weight of 1. */
  weight: number;
  /** Whether it follows the description well enough to be returned, where a reply has ruled the answer out. */
  mayReplace: boolean;
}

/** The part of a task that a model needs in order to write its answer. */
export interface Writer {
  readonly instructions: string;
  readonly prompts: Templates;
  createWorld(problem: string, options: Options): World;
}

/** Inputs and results are spelt as the task's `tryout` spells them. */
export interface Prober {
  countTests: (problem: string) => number;
  /** Tells a model what an input must give. */
  hint(input: string, expected: string): string;
  /** How many more attempts are worth making after a pass. */
  readonly usualRivals: number;
  /** Has the model write inputs for the same problem, one a line. */
  readonly inputWriter?: Writer;
  /** Inputs that the problem's tests do not have, always in the same order. */
  furtherInputs(problem: string, leads: Leads): FurtherInput[] | Promise<FurtherInput[]>;
  runAll(problem: string, answer: string, inputs: readonly string[], context: CheckContext): Promise<Results>;
  /** The weightiest first. They show what the tests leave open, even where every rival agrees. */
  variants?(problem: string, answer: string, context: CheckContext): Promise<Variant[]>;
  /** Equal for results that count as one. By default, the result. */
  resultKey?(result: string): string;
}

export const keyOf = (prober: Prober, result = ''): string => prober.resultKey?.(result) ?? result;
