// What the page and the library may ask of a task whose problems are about tables.
import type { Budget, NodeId, RunEvent } from '../search/events.ts';
import type { Options } from '../search/options.ts';
import { linesIn } from './reply-text.ts';

export type Value = string | number | null;

export interface Column {
  name: string;
  /** INTEGER, REAL, NUMERIC (numbers among some text), DATE or TEXT, or what a SQLite file declares. */
  type: string;
  /** The sign that was taken off its numbers, such as % or €. */
  unit?: string;
  /** The column that it is a foreign key to, as SQL names it. */
  references?: string;
}

/** A table as it was understood. */
export interface TableSummary {
  name: string;
  columns: Column[];
  rowCount: number;
  /** Its first rows. */
  rows: Value[][];
  /** What was left out, renamed or assumed, in sentences. */
  notes: string[];
}

/** CSV or a SQLite database. The name of a CSV file, less its ending, is that of its table. */
export interface DataFile {
  name: string;
  content: string | Uint8Array;
}

export interface LoadedFile {
  name: string;
  fingerprint: string;
  /** How a problem names it: a line of its field `files`. */
  line: string;
  size: number;
  /** Those of a CSV file hold all their rows. */
  tables: TableSummary[];
  /** Set for a SQLite file. */
  bytes?: Uint8Array;
}

export type NamedFile = Pick<LoadedFile, 'name'> & Partial<Pick<LoadedFile, 'fingerprint'>>;

const FILE_LINE = /^(.*) \(([\da-f]{8})\)$/;

export const fileLine = ({ name, fingerprint }: NamedFile): string =>
  fingerprint ? `${name} (${fingerprint})` : name;

/** The files that a problem's field names. */
export const filesIn = (field: string): NamedFile[] =>
  [...new Set(linesIn(field))].map((line) => {
    const [, name = line, fingerprint] = FILE_LINE.exec(line) ?? [];
    return { name, fingerprint };
  });

/** A line without a fingerprint stands for any file of its name. */
export const isFile = (named: NamedFile, { name, fingerprint }: NamedFile): boolean =>
  named.name === name && (named.fingerprint ?? fingerprint) === fingerprint;

export interface ResultTable {
  columns: string[];
  rows: Value[][];
}

export type QueryResult = ResultTable | { error: string };

/** One result that queries of a run gave. */
export interface RivalResult {
  /** The first query that gave it. */
  query: string;
  nodes: NodeId[];
  result: QueryResult;
  /** How many of the run's attempts gave it. */
  support: { votes: number; of: number };
  /** Why it failed, or counted for less in the vote. */
  feedback?: string;
}

export interface RunOfQueries {
  settings: { problem: string; taskOptions: Options; budget: Budget };
  events: RunEvent[];
  best?: NodeId;
}

/** The task has the fields `question`, `tables`, `files` and `expected`. Bad input throws an `InputError` that names the cause. */
export interface Tables<Task = unknown> {
  readFile(file: DataFile): Promise<LoadedFile>;
  /** The same task with these files at hand. */
  withFiles(files: readonly LoadedFile[]): Task;
  /** Throws if the problem names a file that is not at hand. */
  requireFiles(problem: string): void;
  /** The problem needs no question yet for this. */
  describe(problem: string): TableSummary[];
  query(problem: string, query: string, taskOptions?: Partial<Options>): Promise<QueryResult>;
  /** The problem with this result as its expected rows. It needs no files. */
  expecting(problem: string, result: ResultTable): string;
  /** The result of the run's answer first, and then the others by their votes. */
  rivals(run: RunOfQueries): Promise<RivalResult[]>;
}
