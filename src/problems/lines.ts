// One problem a line.
import { InputError } from '../errors.ts';
import { parseJson } from '../json.ts';
import { countLineBreaks } from '../tasks/separated-values.ts';
import { checkRowCount, type TextRow } from './row.ts';

// A spreadsheet saves a column with quotes around the cells that hold a comma, a quote or a line break.
const QUOTED_CELL_OR_LINE = /"([^"]*(?:""[^"]*)*)"[ \t,;]*(?=\n|$)|[^\n]+/g;
// Trailing separators are what a spreadsheet leaves of its empty columns.
const UP_TO_EMPTY_CELLS = /^[^]*[^\s,;]/;

/** `firstLine` is the number that the text's first line has in its file. */
export function readLines(body: string, firstLine: number): TextRow[] {
  const rows: TextRow[] = [];
  let [line, start] = [firstLine, 0];
  for (const { 0: whole, 1: cell, index } of body.matchAll(QUOTED_CELL_OR_LINE)) {
    [line, start] = [line + countLineBreaks(body.slice(start, index)), index];
    const bare = UP_TO_EMPTY_CELLS.exec(whole)?.[0].trim() ?? '';
    const jsonString = bare.startsWith('"') ? (parseJson(bare) as string | undefined) : undefined;
    const text = (jsonString ?? cell?.replaceAll('""', '"') ?? bare).trim();
    if (/^\{\s*"[^"]*"\s*:/.test(bare))
      throw new InputError(`Row ${line}: This is JSON, but the lines above it are not. Remove or mend them.`);
    if (text !== '') checkRowCount(rows.push({ place: `Row ${line}`, text }));
  }
  return rows;
}
