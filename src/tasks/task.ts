import type { Sandbox } from '../sandbox/sandbox.ts';
import type { Budget } from '../search/events.ts';
import type { OptionSpecs, Options } from '../search/options.ts';
import type { World } from '../search/world.ts';
import type { Field } from './fields.ts';
import type { Layout } from './layout.ts';
import type { Template } from './prompts.ts';
import type { Tables } from './tables.ts';
import type { Tryout } from './tryout.ts';

/** The labels of a one-pass value. The probability of the first is the value. */
export const VALUE_LABELS = ['Yes', 'No'] as const;

export interface ProblemItem {
  /** All that a search sees. */
  readonly text: string;
  readonly id?: string;
  /** The right answer, or hidden tests or examples. It is read only to grade, after a search has ended. */
  readonly reference?: string;
  /** A right function or pattern. It is only run, to answer the questions of a comparison that asks for that. */
  readonly solution?: string;
}

/** Text as a user types it, or an item that holds such text. */
export type Problem = string | ProblemItem;

/** What grading an answer may use, beside the problem. */
export interface Grading {
  reference?: string;
  options?: Options;
  sandbox?: Sandbox;
}

export interface Grade {
  correct: boolean;
  reason?: string;
  /** There is no reference and no check to grade by, so `correct` is false and says nothing. */
  ungraded?: boolean;
}

/** The method that `auto` stands for. */
export interface AutoChoice {
  method: string;
  options: Options;
  /** Why this method, for the page. */
  reason: string;
}

/** Has the model suggest tests for a problem that has none. */
export interface TestWriter {
  /** Takes the same problem. Its answer holds one test a line. */
  readonly task: Task;
  /** The name of the field that holds the tests. */
  readonly field: string;
  /** What the problem asks for, by name, and its tests. Throws an `InputError` if it cannot be read. */
  read(problem: string): { name: string; tests: string };
}

export type TaskWording = Pick<Task, 'instructions' | 'prompts' | 'verified'>;

export interface Task<State = unknown> {
  readonly id: string;
  readonly label: string;
  /** The rule in a sentence: for the page, and for a model that reflects or rates. */
  readonly instructions: string;
  readonly examples: readonly string[];
  /** The parts of a problem that has several. `joinFields` makes its text from them. */
  readonly fields?: readonly Field[];
  readonly options: OptionSpecs;
  /** For a run that names none. */
  readonly budget?: Budget;
  /** Without this, `auto` samples several answers. */
  readonly auto?: AutoChoice;
  /** How its problem files are read, where `fields` does not say enough. */
  readonly layout?: Layout;
  /** Its answers are programs, for which a model that was trained on code is recommended. */
  readonly writesPrograms?: boolean;
  /** All fixed prompt text. A change to it makes saved runs count as different ones. */
  readonly prompts: Readonly<Record<string, Template>>;
  /** What a passed check has shown, for the page. */
  readonly verified?: string;
  /** For a task with fields whose answers can be run on new inputs. */
  readonly tryout?: Tryout;
  readonly testWriter?: TestWriter;
  /** For a task whose problems are about tables, which may be in files beside them. */
  readonly tables?: Tables<Task>;
  /** For a task whose options or problems change what it says. The fields above then hold the words for the defaults. */
  wording?(options: Options, problem?: string): TaskWording;
  /** Problems to compare methods on, the same for the same seed. */
  generate?(count: number, seed: number, options?: Options): string[];
  /** Throws an `InputError` that names what is wrong with the problem. */
  createWorld(problem: string, options: Options, sandbox?: Sandbox): World<State>;
  checkAnswer(problem: string, reply: string, grading?: Grading): Promise<Grade>;
  /** Grades an answer that has been read from its reply. Without this, `checkAnswer` must take that as a reply. */
  gradeAnswer?(problem: string, answer: string, grading?: Grading): Promise<Grade>;
  checkStep?(state: string, line: string): { valid: boolean; reason?: string };
}
