import type { RunSettings } from '../../src/runs/run.ts';
import type { Grade, ProblemItem } from '../../src/tasks/task.ts';
import type { Marks, TryoutResult } from '../../src/tasks/tryout.ts';
import type { Accesses, Listener } from './job.ts';

export interface ProblemApi {
  /** Grades the answer of a run that has ended, by the problem's reference. */
  grade(settings: RunSettings, problem: ProblemItem, answer: string): Promise<Grade>;
  /** Runs an answer on an input of the user's, in the sandbox. */
  tryOut(settings: RunSettings, answer: string, typed: string): Promise<TryoutResult>;
  /** Finds an answer's matches in a text of the user's, in the sandbox. */
  mark(settings: RunSettings, answer: string, text: string): Promise<Marks>;
  /** Tests that the model writes for a problem. The command `stop` cancels it, and it then gives nothing. */
  suggestTests(settings: RunSettings, access: Accesses, onUpdate: Listener): Promise<string[] | undefined>;
}
