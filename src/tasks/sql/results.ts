// When two results are the same.
import { fingerprint } from '../../search/random.ts';
import type { ResultTable, Value } from '../tables.ts';
import { readDate } from './dates.ts';
import { type DecimalMark, readNumber } from './numbers.ts';

/** Sums of fractions differ in their last digits with the order in which they are added. */
const DIGITS = 12;

export const numberKey = (value: number): string =>
  String(Number.isInteger(value) ? value : Number(value.toPrecision(DIGITS)));

/** Equal for values that differ only in case, spaces, dashes, quotes around them, or how a number or date is spelt. */
export function keyOf(value: Value, mark: DecimalMark = '.'): string {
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

/** What a column holds, in whatever order. */
export const contentsOf = (keys: string[]): string => keys.sort().join('\n');

/** Each row as one text. Columns are put in the order of their contents, so that their own makes no difference. */
export function canonical(rows: readonly string[][], isOrdered: boolean): string[] {
  const contents = (rows[0] ?? []).map((_, at) => contentsOf(rows.map((row) => row[at] ?? '')));
  const order = [...contents.entries()].sort(([, a], [, b]) => Number(a > b) - Number(a < b));
  const lines = rows.map((row) => order.map(([at]) => row[at]).join('\t'));
  return isOrdered ? lines : lines.sort();
}

export const keysOf = (rows: readonly Value[][], mark?: DecimalMark): string[][] =>
  rows.map((row) => row.map((value) => keyOf(value, mark)));

export const resultKey = ({ rows }: ResultTable, isOrdered: boolean): string =>
  `${rows.length}:${fingerprint(canonical(keysOf(rows), isOrdered).join('\n'))}`;

export const withoutRepeats = ({ columns, rows }: ResultTable): ResultTable => ({
  columns,
  rows: [...new Map(rows.map((row) => [keysOf([row]).join('\t'), row])).values()],
});
