// Runs queries in SQLite. It is JavaScript, checked by tsc, so that Node can start sql.worker.js from source.
/** @import { Database, SqlValue } from 'sql.js' */
/** @import { Job, JobEnding, Report } from '../../sandbox/protocol.ts' */
/** @import { Value } from '../tables.ts' */
/** @import { Contents, Query } from './database.ts' */
import initSqlJs from 'sql.js';
import { readRuntimeFiles } from '../../sandbox/runtime-files.js';

const MAX_RESULT_CHARACTERS = 50_000_000;
const SHOWN_BLOB_BYTES = 32;

const threads = globalThis.process?.getBuiltinModule?.('node:worker_threads');
const port = /** @type {MessagePort} */ (/** @type {unknown} */ (threads?.parentPort ?? globalThis));
/** @type {(report: Report) => void} */
const report = (message) => port.postMessage(message);
/** @type {(error: unknown) => string} */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @type {Database} */
let database;

/** @type {(sqlite: initSqlJs.SqlJsStatic, contents: Contents, megabytes: number) => void} */
function open(sqlite, { bytes, tables }, megabytes) {
  database?.close();
  database = new sqlite.Database(bytes);
  // The database's own file is outside this heap. Sorts and temporary tables are kept inside it.
  database.run(`PRAGMA hard_heap_limit = ${megabytes * 2 ** 20}; PRAGMA temp_store = MEMORY`);
  database.run('PRAGMA trusted_schema = OFF; BEGIN');
  for (const { create, insert, rows } of tables) {
    const statement = database.run(create).prepare(insert);
    for (const row of rows) statement.run(row);
    statement.free();
  }
  database.run('COMMIT; PRAGMA query_only = ON');
}

/**
 * What JSON cannot hold exactly becomes text.
 * @type {(value: SqlValue | bigint) => Value}
 */
function plain(value) {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value === 'number') return Number.isFinite(value) ? value : String(value);
  if (value === null || typeof value === 'string') return value;
  const hex = Array.from(value.subarray(0, SHOWN_BLOB_BYTES), (byte) => byte.toString(16).padStart(2, '0'));
  return `x'${hex.join('')}${value.length > SHOWN_BLOB_BYTES ? `…' (${value.length} bytes)` : "'"}`;
}

/** @type {(query: Query) => JobEnding} */
function run({ sql, strictSql, maxRows }) {
  // Only a text's first statement is ever prepared.
  database.prepare(strictSql).free();
  const statement = database.prepare(sql);
  // The library's types lack `useBigInt`.
  const get = /** @type {(params: null, config: object) => SqlValue[]} */ (statement.get.bind(statement));
  try {
    const rows = [];
    for (let characters = 0; statement.step();) {
      const row = get(null, { useBigInt: true }).map(plain);
      for (const value of row) characters += String(value).length + 1;
      if (rows.push(row) > maxRows)
        throw new Error(`it gives more than ${maxRows.toLocaleString('en')} rows`);
      if (characters > MAX_RESULT_CHARACTERS) throw new Error('its result is larger than 50 MB');
    }
    return { type: 'value', json: JSON.stringify({ columns: statement.getColumnNames(), rows }) };
  } finally {
    statement.free();
  }
}

/** In Node the library finds its own WebAssembly. */
async function loadSqlite() {
  if (threads) return initSqlJs();
  const [wasm] = await readRuntimeFiles([new URL('sql.js/dist/sql-wasm-browser.wasm', import.meta.url)]);
  return initSqlJs({ wasmBinary: wasm?.buffer });
}

/** @type {Promise<initSqlJs.SqlJsStatic> | undefined} */
let loading;

/** @type {(job: Job & { contents?: Contents }) => Promise<void>} */
async function work({ script, limits, contents }) {
  const sqlite = await (loading ??= loadSqlite());
  let isOpen = !contents;
  try {
    if (contents) open(sqlite, contents, limits.megabytes);
    isOpen = true;
    report({ type: 'started' });
    report({ type: 'ended', ending: run(JSON.parse(script)), reusable: true });
  } catch (error) {
    const thrown = messageOf(error);
    const kind = thrown === 'out of memory' ? 'memory' : error instanceof RangeError ? 'stack' : 'error';
    const reusable = isOpen && kind === 'error' && !(error instanceof WebAssembly.RuntimeError);
    report({ type: 'ended', ending: { type: 'fault', kind, thrown }, reusable });
  }
}

port.addEventListener('message', ({ data }) => {
  work(data).catch((error) => report({ type: 'unavailable', reason: messageOf(error) }));
});
