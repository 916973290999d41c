import type { Run, RunSettings } from '../../src/runs/run.ts';
import type { Message } from '../../src/search/events.ts';
import type { LoadedFile, QueryResult, RivalResult, TableSummary } from '../../src/tasks/tables.ts';

export type FileSummary = Pick<LoadedFile, 'name' | 'fingerprint' | 'line' | 'size'>;

/** For a task about tables. These calls are short, and may run beside a job. */
export interface TableApi {
  /**
   * Keeps a CSV or SQLite file for as long as the worker lives, in place of any other of its name. Every call whose
   * problem has its `line` in the field `files` then finds it.
   */
  loadFile(task: string, file: File): Promise<FileSummary>;
  unloadFile(name: string): void;
  /** The tables as understood. It needs no question yet, and throws if a file is missing. */
  describe(task: string, problem: string): TableSummary[];
  /** The messages that ask a model for an answer. A revision adds an earlier query and its feedback. */
  prompt(settings: RunSettings): Message[];
  /** `exportTable` makes text of the result, to copy or download. */
  query(settings: RunSettings, query: string): Promise<QueryResult>;
  /** The results that a run's queries gave, that of its answer first. */
  rivals(run: Pick<Run, 'settings' | 'events' | 'best'>): Promise<RivalResult[]>;
}
