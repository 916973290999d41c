// Tables that name their columns.
import { InputError, quote } from '../errors.ts';
import { DELIMITERS } from '../tasks/separated-values.ts';
import { columnKey } from './columns.ts';
import { readLines } from './lines.ts';
import { checkColumnCount, type Expected, type Row } from './row.ts';
import { peekTable, readTable } from './table.ts';

export interface Header {
  /** Counted from 0. */
  line: number;
  names: string[];
  /** None for a single column, whose lines may then hold commas. */
  delimiter?: string;
}

const MAX_NAME_LENGTH = 60;

/** A sentence that happens to hold ", question," is no header. */
const isName = (cell: string): boolean =>
  cell.length <= MAX_NAME_LENGTH && !/\S+\s+\S+\s+\S.*[?.!]$/.test(cell.trim());

/** The ways to split a line into names. A line with no separator has only the one name. */
function readingsOf(text: string, line: number, declared?: string): Header[] {
  const used = (declared === undefined ? DELIMITERS : [declared]).filter((delimiter) =>
    text.includes(delimiter),
  );
  return (used.length > 0 ? used : [undefined])
    .map((delimiter) => ({ line, delimiter, names: peekTable(text, delimiter ?? ',')[0] ?? [] }))
    .filter(({ names }) => names.length > 0 && names.every(isName));
}

/** The line with the most known names, since a title above the header may be "Questions" too. */
export function findHeader(
  lines: readonly string[],
  expected: Expected,
  declared?: string,
): Header | undefined {
  const firstQuestion = lines.findIndex((text) => text.includes('?'));
  let [best, bestScore]: [Header | undefined, number] = [undefined, 0];
  for (const header of lines.flatMap((text, line) => readingsOf(text, line, declared))) {
    const { names, line } = header;
    const count = names.filter((name) => expected.isKnownColumn(name)).length;
    const isOnTop = firstQuestion < 0 || line <= firstQuestion;
    // Below a question, one familiar word proves nothing. "id,answer" is a header, though it lacks the problem.
    const convinces = names.some((name) => expected.isProblemColumn(name))
      ? isOnTop || count > 1
      : isOnTop && count > 1 && count === names.length;
    const score = count + names.length / 1000;
    if (convinces && score > bestScore) [best, bestScore] = [header, score];
  }
  if (best) refuseRowsAbove(best, lines);
  return best;
}

/** Titles above a header are skipped, but a problem that was sorted or pasted there must not be. */
function refuseRowsAbove({ line, names, delimiter }: Header, lines: readonly string[]): void {
  if (delimiter === undefined || names.length < 2) return;
  const above = lines
    .slice(0, line)
    .findIndex((text) => text.includes('?') && peekTable(text, delimiter)[0]?.length === names.length);
  if (above >= 0)
    throw new InputError(`Row ${above + 1}: This row is above the header. Move the header to the top.`);
}

/** `body` is the text below the header, and starts on the line `firstLine`. */
export function readBelowHeader({ names, delimiter }: Header, body: string, firstLine: number): Row[] {
  checkColumnCount(names.length);
  const keys = names.map(columnKey);
  const repeatsHeader = (cells: readonly string[]): boolean =>
    cells.length === keys.length &&
    cells.every((cell, index) => cell.length <= MAX_NAME_LENGTH && columnKey(cell) === keys[index]);
  const isMarkdownRule = (cells: readonly string[]): boolean =>
    delimiter === '|' && cells.every((cell) => /^[\s:-]*$/.test(cell));
  const rows =
    delimiter === undefined
      ? readLines(body, firstLine).map(({ place, text }) => ({ place, values: [text] }))
      : readTable(body, delimiter, firstLine);
  return rows
    .filter(({ values }) => !repeatsHeader(values) && !isMarkdownRule(values))
    .map(({ place, values }) => {
      if (values.length > names.length) {
        throw new InputError(
          `${place}: ${quote(values.at(-1) ?? '')} stands beyond the last column, ${quote(names.at(-1) ?? '')}. Put double quotes around a cell that holds ${delimiter === '\t' ? 'a tab' : `"${delimiter}"`}, with no space before them, or name the column.`,
        );
      }
      return { place, names, values, delimiter };
    });
}
