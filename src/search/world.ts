// What a search asks of a task.
import type { Check, WorkOf } from './events.ts';

/** Which of the task's templates to use, and the text that stands for `{state}` in it. */
export interface Question {
  template: string;
  state: string;
}

/** The work that a task words itself. Refinements, reflections and ratings are built around these. */
export type TaskWork = WorkOf<'propose' | 'finish' | 'direct' | 'value'>;

/** `text` is the step as the task writes it. */
export type Applied<State> = { state: State; text: string } | { rejected: string };

/** A point in a guided answer, at which the model picks the next part. */
export interface ChoicePoint {
  choices: readonly string[];
  question: Question;
}

/** Yields each choice point, is resumed with one of its choices, and returns the answer. */
export type Guide = () => Generator<ChoicePoint, string, string>;

/** How to end a free reply once it holds its answer. */
export interface EarlyStop {
  /** Whether these lines, with which a reply begins, hold all of the answer. They come without any thinking. */
  isWhole: (lines: string) => boolean;
  /** What usually follows a whole answer, the commonest first. They are for a back end that takes only stop strings. */
  endMarks: readonly string[];
}

/** The user's own answer, which the search is to fix. */
export interface Original<State = unknown> {
  /** A complete state. */
  state: State;
  /** Whether the problem says enough for an answer to be written without seeing this one. */
  canRewrite: boolean;
  /** How much of it an answer changes. Of the answers that pass, the one with the least is returned. */
  changeTo: (answer: string) => number;
}

/** One problem of one task. It enforces the rules, never looks ahead, and holds no reference answer. */
export interface World<State = unknown> {
  /** The problem in one spelling, so that equal problems find the same saved run. */
  readonly problem: string;
  /** The problem as a model is told it, where that differs. */
  readonly statement?: string;
  /** Set where no answer can pass, so that a method need not wait for one to. */
  readonly uncheckable?: boolean;
  /** Set where an answer's check gives its vote key and its weight, so that it must run before the answer votes. */
  readonly votesByCheck?: boolean;
  /** Set where a model revises better if its answer and the feedback are turns of the chat, than if they are quoted. */
  readonly followUp?: (feedback?: string) => string;
  /** Set where an answer is a function, as a code fence names its language. A model is then asked for plans and for bugs by name. */
  readonly language?: string;
  /** The ways to write a whole chain, by their prompts' names, in the order of their turns. Each makes mistakes of its own. */
  readonly forms?: readonly string[];
  readonly root: State;
  /** Set for a repair. `question` then shows it, except to work that is `afresh`. */
  readonly original?: Original<State>;
  /** Equal for states that are worth the same. */
  key(state: State): string;
  describe(state: State): string;
  /** The most steps that an answer can still take. A finished answer with 1 left may be revised. */
  stepsLeft(state: State): number;
  /** Every legal step in every spelling, where they can be listed. */
  legal?(state: State): string[];
  /** Where whole answers cannot be listed but their parts can, constrained work follows this. */
  readonly guide?: Guide;
  readonly earlyStop?: EarlyStop;
  /** Fetches and starts what its checks run in. Like a model's load, that is not charged to a run. */
  readonly loadRuntime?: () => Promise<unknown>;
  apply(state: State, step: string): Applied<State>;
  /** The parts of a free reply that are meant as steps, legal or not. */
  readSteps(reply: string): string[];
  /** The final answer that a free reply states, as a complete state. Its steps led to `state`. */
  readAnswer(reply: string, state: State): Applied<State>;
  /** Whether the whole lines of a reply that was cut off hold its answer. By default, they must have an "Answer:". */
  statesAnswer?(lines: string): boolean;
  /** Defined for complete states only. */
  answer(state: State): { text: string; voteKey: string } | undefined;
  check(state: State): Promise<Check>;
  question(work: TaskWork, state: State): Question;
}
