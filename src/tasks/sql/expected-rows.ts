// Whether a result is what a person wrote down.
import { dequal } from 'dequal/lite';
import Papa from 'papaparse';
import { linesIn } from '../reply-text.ts';
import { DELIMITERS, firstRows } from '../separated-values.ts';
import type { ResultTable, TableSummary, Value } from '../tables.ts';
import { isMarkdownRule } from './csv.ts';
import { looksLikeDate, readDate } from './dates.ts';
import { type DecimalMark, decimalMarkIn, readNumber } from './numbers.ts';
import { canonical, contentsOf, keyOf, keysOf, numberKey } from './results.ts';

const NO_ROWS = '(no rows)';

/** A Markdown table becomes rows with `|` between their cells. */
function withoutMarkdown(written: string): string {
  const lines = linesIn(written);
  if (!lines.every((line) => /^\|.+\|$/.test(line))) return written;
  const rows = lines.map((line) => line.slice(1, -1));
  return rows.filter((row) => !isMarkdownRule(row.split('|'))).join('\n');
}

/** The ways to read written rows as a table of this width. With one column, a comma is part of its cell. */
function readingsOf(written: string, width: number): string[][][] {
  const lines = linesIn(written);
  if (width === 1) return [lines.map((line) => [line]), [[written]]];
  return DELIMITERS.map((delimiter) => firstRows(written, delimiter, 0))
    .map((rows) => rows.filter((cells) => cells.join('').trim() !== ''))
    .filter(
      (rows) => rows.some(({ length }) => length === width) && rows.every(({ length }) => length <= width),
    )
    .map((rows) => rows.map((cells) => Array.from({ length: width }, (_, at) => cells[at] ?? '')));
}

/** People write dates as their file has them, such as 13/02/2024. */
const dateReadingsOf = (rows: string[][]): string[][][] =>
  rows.flat().some((cell) => looksLikeDate(cell.trim()))
    ? (['day', 'month'] as const).map((order) =>
        rows.map((row) => row.map((cell) => readDate(cell.trim(), order) ?? cell)),
      )
    : [];

/** The most decimals that any cell has: who writes 33.33 expects 33.3333… */
function decimalsIn(cells: readonly string[], mark: DecimalMark): number {
  const fraction = mark === '.' ? /\.(\d{1,11})\D*$/ : /,(\d{1,11})\D*$/;
  const numbers = cells.filter((cell) => readNumber(cell.trim(), mark));
  return numbers.reduce((most, cell) => Math.max(most, fraction.exec(cell)?.[1]?.length ?? 0), 0);
}

/** 1.69 is not 1.7, so only a long fraction, which a division leaves, is rounded to one decimal. */
function roundedTo(decimals: number, value: Value): Value {
  if (typeof value !== 'number' || Number.isInteger(value) || decimals === 0) return value;
  if (decimals === 1 && !/\.\d{3}/.test(numberKey(value))) return value;
  // `toFixed` would make 2.67 of 2.675, which is held as 2.67499…
  const scaled = Number((Math.abs(value) * 10 ** decimals).toPrecision(15));
  return (Math.sign(value) * Math.round(scaled)) / 10 ** decimals;
}

/** Each column is rounded as the written one that it then equals, or else to the most decimals of any. */
function roundedLike(rows: readonly Value[][], written: string[][], mark: DecimalMark): Value[][] {
  const columns = (written[0] ?? []).map((_, at) => written.map((row) => row[at] ?? ''));
  const decimals = columns.map((cells) => decimalsIn(cells, mark));
  const wanted = new Set(
    columns.map((cells, at) => `${decimals[at]}:${contentsOf(cells.map((cell) => keyOf(cell, mark)))}`),
  );
  const choices = rows.length === written.length ? [...new Set(decimals)].sort((a, b) => b - a) : [];
  const fits = (at: number, places: number): boolean =>
    wanted.has(`${places}:${contentsOf(rows.map((row) => keyOf(roundedTo(places, row[at] ?? null))))}`);
  const chosen = columns.map((_, at) => choices.find((each) => fits(at, each)) ?? Math.max(...decimals));
  return rows.map((row) => row.map((value, at) => roundedTo(chosen[at] ?? 0, value)));
}

export interface Comparison {
  isSame: boolean;
  /** The share of rows that both have. */
  overlap: number;
  /** How many rows were written. It is unset if they do not have the result's width. */
  rowCount?: number;
}

/** A way to read what was written. */
interface Reading {
  cells: string[][];
  /** Its columns stand as the result's do, because its header names them. Otherwise any order will do. */
  isAligned?: boolean;
}

function compareRows(
  rows: readonly Value[][],
  { cells: written, isAligned }: Reading,
  isOrdered: boolean,
): Comparison {
  // So long a result is nowhere near, and comparing its cells would take seconds.
  if (rows.length > 100 * (written.length + 1))
    return { isSame: false, overlap: 0, rowCount: written.length };
  // 7,169 is a whole number, unless another cell, such as 2,5, can only have a decimal comma.
  const mark = decimalMarkIn(written.flat().map((cell) => cell.trim())) ?? '.';
  const wanted = keysOf(written, mark);
  const given = keysOf(roundedLike(rows, written, mark));
  const asText = (row: string[]): string => (isAligned ? row : row.toSorted()).join('\t');
  const [own, others] = [new Set(given.map(asText)), new Set(wanted.map(asText))];
  const common = [...own].filter((row) => others.has(row)).length;
  const linesOf = (keys: string[][]): string[] =>
    canonical(isAligned ? keys.map((row) => [asText(row)]) : keys, isOrdered);
  const areSame = (a: string[][], b: string[][]): boolean => dequal(linesOf(a), linesOf(b));
  // Rows that were copied from a result are not rounded, and their text says nothing of the decimal mark.
  const isSame =
    given.length === wanted.length && (areSame(given, wanted) || areSame(keysOf(rows), keysOf(written)));
  return { isSame, overlap: common / Math.max(1, given.length, wanted.length), rowCount: wanted.length };
}

function isCellOf(tables: readonly TableSummary[], text: string): boolean {
  const sought = text.trim().toLowerCase();
  const isSought = (value: Value): boolean =>
    typeof value === 'string' && value.length === sought.length && value.toLowerCase() === sought;
  return tables.some(({ rows }) => rows.some((row) => row.some(isSought)));
}

/** A header names a column. A line that could as well be data is none, for a result could then leave it out. */
function isHeader(line: string[], columns: readonly string[], tables: readonly TableSummary[]): boolean {
  const names = [...columns, ...tables.flatMap((table) => table.columns.map(({ name }) => name))];
  const known = new Set(names.map((name) => keyOf(name)));
  const isName = (cell: string): boolean => known.has(keyOf(cell));
  const isWord = (cell: string): boolean => /\p{L}/u.test(cell);
  return (
    line.every((cell) => isName(cell) || isWord(cell) || cell.trim() === '') &&
    line.some((cell) => isName(cell) && isWord(cell) && !isCellOf(tables, cell))
  );
}

function belowHeader([header = [], ...cells]: string[][], columns: readonly string[]): Reading {
  const written = header.map((name) => keyOf(name));
  const places = columns.map((name) => written.indexOf(keyOf(name)));
  if (places.includes(-1) || new Set(places).size < places.length) return { cells };
  return { cells: cells.map((row) => places.map((at) => row[at] ?? '')), isAligned: true };
}

/** `tables` are those that the result comes from. */
export function compareWithWritten(
  { columns, rows }: ResultTable,
  written: string,
  { isOrdered, tables }: { isOrdered: boolean; tables: readonly TableSummary[] },
): Comparison {
  if (written.toLowerCase() === NO_ROWS) return compareRows(rows, { cells: [] }, isOrdered);
  const compared = [...new Set([withoutMarkdown(written), written])]
    .flatMap((text) => readingsOf(text, columns.length))
    .flatMap((cells) => [cells, ...dateReadingsOf(cells)])
    .flatMap((cells) =>
      isHeader(cells[0] ?? [], columns, tables) ? [belowHeader(cells, columns), { cells }] : [{ cells }],
    )
    .map((reading) => compareRows(rows, reading, isOrdered));
  return compared.find(({ isSame }) => isSame) ?? compared[0] ?? { isSame: false, overlap: 0 };
}

/** Text that `compareWithWritten` finds the same. It has no header, since another query may use other names. */
export function writeRows({ columns, rows }: ResultTable): string {
  if (rows.length === 0) return NO_ROWS;
  const written = rows.map((row) =>
    row.map(
      (value) =>
        String(value ?? '')
          .replace(/\s+/g, ' ')
          .trim() || 'NULL',
    ),
  );
  return columns.length === 1 ? written.join('\n') : Papa.unparse(written, { newline: '\n' });
}
