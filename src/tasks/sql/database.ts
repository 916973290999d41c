// Queries a problem's data in the runner.
import pLimit from 'p-limit';
import { pooledSandbox } from '../../sandbox/pool.ts';
import { type Runner, startThread, type Thread } from '../../sandbox/thread.ts';
import { type Options, type OptionSpecs, real, whole } from '../../search/options.ts';
import type { QueryResult, ResultTable, TableSummary, Value } from '../tables.ts';
import { quotedName, refusalOf, withStrictNames } from './syntax.ts';

export interface Database {
  /** Equal for equal data. */
  id: string;
  /** All of them, whether they are in `bytes` or `added`. */
  tables: TableSummary[];
  /** A SQLite file to start from. */
  bytes?: Uint8Array;
  added: TableSummary[];
}

/** What the runner makes its database from. */
export interface Contents {
  bytes?: Uint8Array;
  tables: { create: string; insert: string; rows: Value[][] }[];
}

export interface Query {
  sql: string;
  /** It is only compiled, to find unknown names. */
  strictSql: string;
  maxRows: number;
}

export const QUERY_OPTIONS = {
  seconds: real('Seconds a query', 'A query that runs longer fails.', 5, 60, 0.05),
  rows: whole('Rows a result', 'A query that gives more rows fails.', 100_000, 500_000),
} as const satisfies OptionSpecs;

/** It is no option, because SQLite lets a heap limit only be lowered. */
const MEGABYTES = 256;

// In a variable, so that bundlers for the browser do not copy the file as an asset.
const FILE = './sql.worker.js';
const RUNNER: Runner = {
  startInBrowser: () => new Worker(new URL('./sql.worker.js', import.meta.url), { type: 'module' }),
  fileInNode: () => new URL(FILE, import.meta.url),
};

function contentsOf({ bytes, added }: Database): Contents {
  const tables = added.map(({ name, columns, rows }) => {
    // A column that is declared DATE would compare '2024' as a number.
    const declared = columns.map(
      ({ name, type }) => `${quotedName(name)} ${type === 'DATE' ? 'TEXT' : type}`,
    );
    const create = `CREATE TABLE ${quotedName(name)} (${declared.join(', ')})`;
    return {
      create,
      insert: `INSERT INTO ${quotedName(name)} VALUES (${columns.map(() => '?').join()})`,
      rows,
    };
  });
  return { bytes, tables };
}

/** One query runs at a time, so that one worker holds the only further copy of the data. */
const inTurn = pLimit(1);
let queried: Database;

/** A worker is sent the data when it has none or other data, so one that was ended loses nothing. */
function startWorker(): Thread {
  const thread = startThread(RUNNER);
  let held: string | undefined;
  return {
    ...thread,
    post(job) {
      thread.post({ ...job, ...(held !== queried.id && { contents: contentsOf(queried) }) });
      held = queried.id;
    },
  };
}

const sandbox = pooledSandbox(startWorker, 1);

export async function runQuery(database: Database, sql: string, options: Options = {}): Promise<QueryResult> {
  const refusal = refusalOf(sql);
  if (refusal) return { error: refusal };
  const { seconds = QUERY_OPTIONS.seconds.default, rows = QUERY_OPTIONS.rows.default } = options;
  const query: Query = { sql, strictSql: withStrictNames(sql), maxRows: Number(rows) };
  const ran = await inTurn(() => {
    queried = database;
    return sandbox.evaluate(JSON.stringify(query), { seconds: Number(seconds), megabytes: MEGABYTES });
  });
  if ('value' in ran) return ran.value as ResultTable;
  const { kind, message } = ran.fault;
  return { error: kind === 'error' ? `The query failed: ${message}.` : message };
}
