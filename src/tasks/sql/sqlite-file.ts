// Finds out what a SQLite file holds. Queries run on the file itself, with its views, keys and indexes.
import { InputError, quote } from '../../errors.ts';
import type { Column, TableSummary, Value } from '../tables.ts';
import { type Database, runQuery } from './database.ts';
import { quotedName, sqlName, sqlValue } from './syntax.ts';

const MAX_TABLES = 200;
/** Shared among the tables. The values that a model is shown are picked from these. */
const SAMPLED_CELLS = 1_000_000;
const MAX_SAMPLED_ROWS = 100_000;

async function rowsOf(database: Database, sql: string): Promise<Value[][]> {
  const result = await runQuery(database, sql, { seconds: 20 });
  if ('error' in result) throw new InputError(result.error.replace('The query', 'Reading it'));
  return result.rows;
}

async function readColumns(database: Database, table: string): Promise<Column[]> {
  const rows = await rowsOf(
    database,
    `SELECT c.name, c.type, k."table", k."to" FROM pragma_table_xinfo(${sqlValue(table)}) c
    LEFT JOIN pragma_foreign_key_list(${sqlValue(table)}) k ON k."from" = c.name
    WHERE c.hidden != 1 GROUP BY c.cid ORDER BY c.cid`,
  );
  return rows.map(([name, type, parent, key]) => ({
    name: String(name),
    type: String(type).toUpperCase(),
    ...(parent && { references: sqlName(String(parent)) + (key ? `(${sqlName(String(key))})` : '') }),
  }));
}

async function readTable(database: Database, name: string, cells: number): Promise<TableSummary> {
  const columns = await readColumns(database, name);
  const [[count] = []] = await rowsOf(database, `SELECT count(*) FROM ${quotedName(name)}`);
  const limit = Math.min(MAX_SAMPLED_ROWS, Math.ceil(cells / columns.length));
  const rows = await rowsOf(database, `SELECT * FROM ${quotedName(name)} LIMIT ${limit}`);
  return { name, columns, rowCount: Number(count), rows, notes: [] };
}

export async function readSqlite(id: string, bytes: Uint8Array): Promise<TableSummary[]> {
  const database: Database = { id, bytes, tables: [], added: [] };
  const names = await rowsOf(
    database,
    `SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'
    AND name NOT IN (SELECT name FROM pragma_table_list WHERE type = 'shadow')`,
  );
  if (names.length > MAX_TABLES)
    throw new InputError(`A database may have at most ${MAX_TABLES} tables and views.`);
  const [tables, notes]: [TableSummary[], string[]] = [[], []];
  for (const name of names.flat().map(String)) {
    try {
      tables.push(await readTable(database, name, SAMPLED_CELLS / names.length));
    } catch (error) {
      // A broken view, or a table that needs an extension, must not cost the others.
      if (!(error instanceof InputError)) throw error;
      notes.push(`${quote(name)} was left out. ${error.message}`);
    }
  }
  const [first] = tables;
  if (!first)
    throw new InputError(['The database has no table that can be read.', ...notes.slice(0, 1)].join(' '));
  first.notes.push(...notes);
  return tables;
}
