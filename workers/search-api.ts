// The contract between the page and its worker. Everything here must survive structured cloning.
import type { Comparison } from '../src/compare/compare.ts';
import type { ComparedBudget } from '../src/compare/plan.ts';
import type { ModelDescription } from '../src/models/model.ts';
import type { LoadProgress } from '../src/models/webllm/engine.ts';
import type { EngineReport } from '../src/models/webllm/report.ts';
import type { SpeedResult } from '../src/models/webllm/speed.ts';
import type { WebllmDescription } from '../src/models/webllm/source.ts';
import type { Run, RunSettings } from '../src/runs/run.ts';
import type { Budget, RunEvent } from '../src/search/events.ts';
import type { Options } from '../src/search/options.ts';
import type { PromptEdits } from '../src/tasks/prompts.ts';
import type { Grade, Problem, ProblemItem } from '../src/tasks/task.ts';

export interface Models {
  model: ModelDescription;
  evaluator?: ModelDescription;
}
export type Role = keyof Models;

/** How a model is reached. It is kept apart from the settings, because those are saved and decide the search. */
export interface Access {
  apiKey?: string;
  concurrency?: number;
  fastPath?: boolean;
}
export type Accesses = Partial<Record<Role, Access>>;

export type Job = { paused?: boolean } & ({ settings: RunSettings } | { earlier: Run; addBudget?: Budget });

export interface CompareJob extends Models, Pick<RunSettings, 'task' | 'taskOptions' | 'seed'> {
  problems: Problem[];
  repeats: number;
  arms: { name: string; method: string; prompts?: PromptEdits }[];
  budgets: ComparedBudget[];
}

export type RunHead = Omit<Run, 'events'>;

export type Update =
  | { type: 'loading'; progress: LoadProgress }
  | { type: 'engine'; model: ModelDescription; fastPath: boolean; report: EngineReport }
  | { type: 'suggesting' }
  | { type: 'measuring'; path: string }
  | { type: 'comparing'; done: number; total: number }
  /** `events` holds only what is new. The last update of a job has `final` set. */
  | { type: 'run'; head: RunHead; events: RunEvent[]; final: boolean };

export type Listener = (update: Update) => unknown;

export type Command = 'pause' | 'resume' | 'step' | 'stop';

export interface SearchApi {
  /** What loading the model would download, or nothing if it is cached. */
  pendingDownload(model: WebllmDescription): Promise<{ bytes: number } | undefined>;
  clearCache(model: WebllmDescription): Promise<void>;
  /** Resolves once the last update has been received. */
  run(job: Job, access: Accesses, onUpdate: Listener): Promise<void>;
  /** The command `stop` cancels it. */
  compare(job: CompareJob, access: Accesses, onUpdate: Listener): Promise<Comparison>;
  /** The command `stop` cancels it, and it then gives nothing. */
  measureSpeed(settings: RunSettings, onUpdate: Listener): Promise<SpeedResult | undefined>;
  /** Tests that the model writes for a `code` problem. The command `stop` cancels it, and it then gives nothing. */
  suggestTests(settings: RunSettings, access: Accesses, onUpdate: Listener): Promise<string[] | undefined>;
  /** Here, because a large file takes seconds to check. */
  readProblems(task: string, text: string, taskOptions: Options): ProblemItem[];
  /** Grades the answer of a run that has ended, by the problem's reference. */
  grade(settings: RunSettings, problem: ProblemItem, answer: string): Promise<Grade>;
  command(command: Command): void;
}

export const settingsOf = (job: Job): RunSettings => ('settings' in job ? job : job.earlier).settings;
