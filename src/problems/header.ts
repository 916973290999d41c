// Tables that name their columns.
import { InputError, quote } from '../errors.ts';
import { columnKey } from './columns.ts';
import { readLines } from './line-rows.ts';
import type { Row } from './row.ts';
import { DELIMITERS, peekTable, readTable } from './table.ts';

export interface Header {
  /** Counted from 0. */
  line: number;
  names: string[];
  /** None for a single column, whose lines may then hold commas. */
  delimiter?: string;
}

export interface KnownColumns {
  isProblemColumn(name: string): boolean;
  isKnownColumn(name: string): boolean;
}

const MAX_NAME_LENGTH = 60;

/** A sentence that happens to hold ", question," is no header. */
const isName = (cell: string): boolean =>
  cell.length <= MAX_NAME_LENGTH && !/\S+\s+\S+\s+\S.*[?.!]$/.test(cell.trim());

/** The line with the most known names, since a title above the header may be "Questions" too. */
export function findHeader(
  lines: readonly string[],
  known: KnownColumns,
  declared?: string,
): Header | undefined {
  let [best, bestScore]: [Header | undefined, number] = [undefined, 0];
  for (const [line, text] of lines.entries()) {
    for (const delimiter of declared === undefined ? DELIMITERS : [declared]) {
      const [names = []] = peekTable(text, delimiter, 1) ?? [];
      const isSplit = text.includes(delimiter) && names.every((name) => name !== text);
      if (!names.every(isName) || !names.some((name) => known.isProblemColumn(name))) continue;
      if (!isSplit && DELIMITERS.some((other) => text.includes(other))) continue;
      const score =
        names.filter((name) => known.isKnownColumn(name)).length + (isSplit ? 0.5 : 0) + names.length / 1000;
      if (score > bestScore) [best, bestScore] = [{ line, names, ...(isSplit && { delimiter }) }, score];
    }
    // What asks something is a problem, not a title, so no header can follow it.
    if (text.includes('?')) break;
  }
  return best;
}

/** `body` is the text below the header, and starts on the line `firstLine`. */
export function readBelowHeader({ names, delimiter }: Header, body: string, firstLine: number): Row[] {
  const keys = names.map(columnKey);
  const repeatsHeader = (cells: readonly string[]): boolean =>
    cells.length === keys.length &&
    cells.every((cell, index) => cell.length <= MAX_NAME_LENGTH && columnKey(cell) === keys[index]);
  const rows =
    delimiter === undefined
      ? readLines(body, firstLine).map(({ place, content }) => ({ place, cells: [content] }))
      : readTable(body, delimiter, firstLine);
  return rows
    .filter(({ cells }) => !repeatsHeader(cells))
    .map(({ place, cells }) => {
      if (cells.length > names.length) {
        throw new InputError(
          `${place}: ${quote(cells.at(-1) ?? '')} stands beyond the last column, ${quote(names.at(-1) ?? '')}. Put double quotes around a cell that holds ${delimiter === '\t' ? 'a tab' : `"${delimiter}"`}, or name the column.`,
        );
      }
      return { place, delimiter, content: names.map((name, index) => [name, cells[index] ?? ''] as const) };
    });
}
