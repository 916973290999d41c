// A question, the tables that it is about, and the rows that its answer must have.
import { InputError, quote } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import { fieldColumns, joinCells } from '../fields-layout.ts';
import { type Field, joinFields, splitFields } from '../fields.ts';
import { type Layout, REFERENCE_NAMES } from '../layout.ts';
import {
  fileLine,
  filesIn,
  isFile,
  type LoadedFile,
  type NamedFile,
  type ResultTable,
  type TableSummary,
} from '../tables.ts';
import { readCsv } from './csv.ts';
import type { Database } from './database.ts';
import { writeRows } from './expected-rows.ts';
import { checkDataSize, tableName } from './files.ts';

export const SQL_FIELDS: readonly Field[] = [
  { name: 'question', label: 'Question', kind: 'text', help: 'What you want to know, in words.' },
  {
    name: 'tables',
    label: 'Tables',
    aliases: ['Table', 'CSV'],
    kind: 'rows',
    help: 'CSV with a header. For several, put a line such as [orders] above each, and an empty line between them.',
  },
  {
    name: 'files',
    label: 'Files',
    aliases: ['File'],
    kind: 'files',
    help: 'The CSV or SQLite files that go with the problem, one a line.',
  },
  {
    name: 'expected',
    label: 'Expected rows',
    aliases: ['Expected'],
    kind: 'rows',
    help: 'Optional: all the rows of the right result, one a line. Without them, no query can be verified.',
  },
];

export const SQL_LAYOUT: Layout = {
  // In a file, as for every task, a column called "expected" is hidden from the search.
  columns: { ...fieldColumns(SQL_FIELDS), expected: [['expected rows']], reference: REFERENCE_NAMES },
  problemRoles: ['question', 'tables', 'files', 'expected'],
  read: (cells) => ({ text: joinCells(SQL_FIELDS, cells), reference: cells.text('reference') }),
};

export interface SqlProblem {
  /** In one spelling, with the fingerprint of each file. */
  text: string;
  question: string;
  expected: string;
  /** It lacks the tables of any `missing` file. */
  database: Database;
  missing: NamedFile[];
}

const TABLE_HEADING = /(?:^|\n[ \t]*\n)\[([^[\]\n]{1,100})\][ \t]*\n/;
/** Among named tables, a name above several cells is a heading even with no empty line before it. */
const CLOSE_HEADING = /(?<=[^\n])(?=\n\[[^[\]\n]{1,100}\][ \t]*\n.*[,;\t|])/g;

function typedTables(text: string): TableSummary[] {
  const spaced = text.startsWith('[') ? text.replace(CLOSE_HEADING, '\n') : text;
  const [unnamed = '', ...parts] = spaced.split(TABLE_HEADING);
  if (unnamed !== '') parts.unshift('data', unnamed);
  return parts.flatMap((name, at) => {
    try {
      return at % 2 === 0 ? [readCsv(tableName(name), parts[at + 1] ?? '')] : [];
    } catch (error) {
      throw error instanceof InputError
        ? new InputError(`In the table ${quote(name)}: ${error.message}`)
        : error;
    }
  });
}

function databaseOf(typed: string, files: readonly LoadedFile[]): Database {
  checkDataSize(files.reduce((sum, { size }) => sum + size, 0));
  const [sqlite, second] = files.filter(({ bytes }) => bytes);
  if (second) throw new InputError('A problem may have only one SQLite file.');
  const added = [...typedTables(typed), ...files.flatMap(({ bytes, tables }) => (bytes ? [] : tables))];
  const tables = [...(sqlite?.tables ?? []), ...added];
  const names = new Set<string>();
  const twice = tables.find(({ name }) => names.size === names.add(name.toLowerCase()).size);
  if (twice) throw new InputError(`Two tables are called ${quote(twice.name)}. Rename one, or its file.`);
  return { id: JSON.stringify([typed, files.map(fileLine)]), tables, added, bytes: sqlite?.bytes };
}

/** A problem with no tables and no files of its own is about all the files at hand. */
export function readSqlProblem(written: string, atHand: readonly LoadedFile[]): SqlProblem {
  const { question = '', tables = '', files = '', expected = '' } = splitFields(SQL_FIELDS, written);
  const named = tables === '' && files === '' ? atHand : filesIn(files);
  if (named.length > LIMITS.dataFiles)
    throw new InputError(`A problem may have at most ${LIMITS.dataFiles} files.`);
  const found = named.map((wanted) => atHand.find((file) => isFile(wanted, file)));
  const lines = named.map((file, at) => fileLine(found[at] ?? file));
  return {
    text: joinFields(SQL_FIELDS, { question, tables, files: lines.join('\n'), expected }),
    question,
    expected,
    database: databaseOf(
      tables,
      found.filter((file) => file !== undefined),
    ),
    missing: named.filter((_, at) => !found[at]),
  };
}

export function expecting(problem: string, result: ResultTable): string {
  const text = joinFields(SQL_FIELDS, { ...splitFields(SQL_FIELDS, problem), expected: writeRows(result) });
  if (text.length <= LIMITS.problemCharacters) return text;
  throw new InputError(
    'These rows are too many to become the expected ones: a problem may be at most 100 kB.',
  );
}

export function requireParts({ question, database, missing }: SqlProblem): void {
  if (question === '') throw new InputError('The question is missing. Say in words what you want to know.');
  if (database.tables.length + missing.length === 0)
    throw new InputError(
      'There is no table to ask about. Load a CSV or SQLite file, or put CSV under "Tables:".',
    );
}

export function requireFiles({ missing }: SqlProblem, atHand: readonly LoadedFile[]): void {
  if (missing.length === 0) return;
  const changed = missing.find(({ name }) => atHand.some((file) => file.name === name));
  throw new InputError(
    changed
      ? `The file ${quote(changed.name, 100)} is not the one that this problem was made with: its content has changed. Load the earlier one, or ask afresh.`
      : `This problem needs ${missing.map(({ name }) => quote(name, 100)).join(' and ')}. Files are not saved with a problem, so load ${missing.length > 1 ? 'them' : 'it'} again.`,
  );
}
