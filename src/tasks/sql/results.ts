// When two results are the same, and when a result is what a person wrote down.
import { dequal } from 'dequal/lite';
import Papa from 'papaparse';
import { fingerprint } from '../../search/random.ts';
import { linesIn } from '../reply-text.ts';
import { DELIMITERS, firstRows } from '../separated-values.ts';
import type { ResultTable, Value } from '../tables.ts';
import { readDate } from './dates.ts';
import { type DecimalMark, decimalMarkIn, readNumber } from './numbers.ts';

/** Sums of fractions differ in their last digits with the order in which they are added. */
const DIGITS = 12;

const numberKey = (value: number): string =>
  String(Number.isInteger(value) ? value : Number(value.toPrecision(DIGITS)));

/** Equal for values that differ only in case, spaces, dashes, quotes around them, or how a number or date is spelt. */
function keyOf(value: Value, mark: DecimalMark = '.'): string {
  if (typeof value === 'number') return numberKey(value);
  const text = (value ?? '')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^["“](.*)["”]$/, '$1');
  const number = readNumber(text, mark);
  if (number) return numberKey(number.value);
  const plain =
    readDate(text) ??
    text
      .normalize()
      .toLowerCase()
      .replace(/[‐-―−]/g, '-')
      .replaceAll('’', "'");
  return plain === 'null' ? '' : plain;
}

/** Each row as one text. Columns are put in the order of their contents, so that their own makes no difference. */
function canonical(rows: readonly string[][], isOrdered: boolean): string[] {
  const contents = (rows[0] ?? []).map((_, at) =>
    rows
      .map((row) => row[at])
      .sort()
      .join('\n'),
  );
  const order = [...contents.entries()].sort(([, a], [, b]) => Number(a > b) - Number(a < b));
  const lines = rows.map((row) => order.map(([at]) => row[at]).join('\t'));
  return isOrdered ? lines : lines.sort();
}

const keysOf = (rows: readonly Value[][], mark?: DecimalMark): string[][] =>
  rows.map((row) => row.map((value) => keyOf(value, mark)));

export const resultKey = ({ rows }: ResultTable, isOrdered: boolean): string =>
  `${rows.length}:${fingerprint(canonical(keysOf(rows), isOrdered).join('\n'))}`;

export const withoutRepeats = ({ columns, rows }: ResultTable): ResultTable => ({
  columns,
  rows: [...new Map(rows.map((row) => [keysOf([row]).join('\t'), row])).values()],
});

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

/** The most decimals that any cell has: who writes 33.33 expects 33.3333… */
function decimalsIn(rows: readonly string[][], mark: DecimalMark): number {
  const fraction = mark === '.' ? /\.(\d{1,11})\D*$/ : /,(\d{1,11})\D*$/;
  const numbers = rows.flat().filter((cell) => readNumber(cell.trim(), mark));
  return numbers.reduce((most, cell) => Math.max(most, fraction.exec(cell)?.[1]?.length ?? 0), 0);
}

/** 1.69 is not 1.7, so only a long fraction, which a division leaves, is rounded to one decimal. */
function roundedTo(decimals: number, value: Value): Value {
  if (typeof value !== 'number' || decimals === 0) return value;
  return decimals > 1 || /\.\d{3}/.test(numberKey(value)) ? Number(value.toFixed(decimals)) : value;
}

export interface Comparison {
  isSame: boolean;
  /** The share of rows that both have. */
  overlap: number;
  /** How many rows were written. It is unset if they do not have the result's width. */
  rowCount?: number;
}

function compareRows(
  rows: readonly Value[][],
  written: string[][],
  mark: DecimalMark,
  isOrdered: boolean,
): Comparison {
  // So long a result is nowhere near, and comparing its cells would take seconds.
  if (rows.length > 100 * (written.length + 1))
    return { isSame: false, overlap: 0, rowCount: written.length };
  const wanted = keysOf(written, mark);
  const decimals = decimalsIn(written, mark);
  const rounded = rows.map((row) => row.map((value) => roundedTo(decimals, value)));
  const given = keysOf(rounded);
  const asText = (row: string[]): string => row.toSorted().join('\t');
  const [own, others] = [new Set(given.map(asText)), new Set(wanted.map(asText))];
  const common = [...own].filter((row) => others.has(row)).length;
  const areSame = (a: string[][], b: string[][]): boolean =>
    dequal(canonical(a, isOrdered), canonical(b, isOrdered));
  // Rows that were copied from a result are not rounded, and their text says nothing of the decimal mark.
  const isSame =
    given.length === wanted.length && (areSame(given, wanted) || areSame(keysOf(rows), keysOf(written)));
  return { isSame, overlap: common / Math.max(1, given.length, wanted.length), rowCount: wanted.length };
}

/** A first line is passed over as a header if it holds one of `names`, or a name of the result's. */
export function compareWithWritten(
  { columns, rows }: ResultTable,
  written: string,
  { isOrdered, names }: { isOrdered: boolean; names: readonly string[] },
): Comparison {
  const known = new Set([...columns, ...names].map((name) => keyOf(name)));
  const hasHeader = ([first = []]: string[][]): boolean => first.some((cell) => known.has(keyOf(cell)));
  const readings = readingsOf(written, columns.length).flatMap((reading) =>
    hasHeader(reading) ? [reading.slice(1), reading] : [reading],
  );
  const compared = readings.map((reading) => {
    // 7,169 is a whole number, unless another cell, such as 2,5, can only have a decimal comma.
    const mark = decimalMarkIn(reading.flat().map((cell) => cell.trim())) ?? '.';
    return compareRows(rows, reading, mark, isOrdered);
  });
  return compared.find(({ isSame }) => isSame) ?? compared[0] ?? { isSame: false, overlap: 0 };
}

/** Text that `compareWithWritten` finds the same. It has no header, since another query may use other names. */
export function writeRows({ columns, rows }: ResultTable): string {
  const written = (rows.length > 0 ? rows : [columns]).map((row) =>
    row.map(
      (value) =>
        String(value ?? '')
          .replace(/\s+/g, ' ')
          .trim() || 'NULL',
    ),
  );
  return columns.length === 1 ? written.join('\n') : Papa.unparse(written, { newline: '\n' });
}
