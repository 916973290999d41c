// The contract between the page and its worker, one part a file in `api/`. All of it must survive structured cloning.
import type { CompareApi, CompareUpdate } from './api/compare.ts';
import type { ModelApi, ModelUpdate } from './api/models.ts';
import type { ProblemApi, ProblemUpdate } from './api/problems.ts';
import type { RunApi, RunUpdate } from './api/runs.ts';

export type Update = RunUpdate | CompareUpdate | ModelUpdate | ProblemUpdate;

export type Listener = (update: Update) => unknown;

export type Command = 'pause' | 'resume' | 'step' | 'stop';

export interface SearchApi {
  runs: RunApi;
  comparisons: CompareApi;
  models: ModelApi;
  problems: ProblemApi;
  job: {
    command(command: Command): void;
    ping(): void;
    /** Takes a Web Lock for as long as the worker lives, and gives its name. Rejects where there are none. */
    holdLock(): Promise<string>;
  };
}
