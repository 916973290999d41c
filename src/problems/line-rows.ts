// One problem a line.
import { InputError } from '../errors.ts';
import { checkRowCount, countLineBreaks, type Row } from './row.ts';

export interface Line extends Row {
  content: string;
}

// A spreadsheet saves a column with quotes around the cells that hold a comma, a quote or a line break.
const QUOTED_CELL_OR_LINE = /"([^"]*(?:""[^"]*)*)"[ \t,;]*(?=\n|$)|[^\n]+/g;

/** Trailing separators are what a spreadsheet leaves of its empty columns. */
function withoutEmptyCells(line: string): string {
  let end = line.length;
  while (end > 0 && /[\s,;]/.test(line.charAt(end - 1))) end--;
  return line.slice(0, end).trim();
}

function fromJsonString(line: string): string | undefined {
  try {
    return line.startsWith('"') ? String(JSON.parse(line)) : undefined;
  } catch {
    return undefined;
  }
}

/** `firstLine` is the number that the text's first line has in its file. */
export function readLines(text: string, firstLine = 1): Line[] {
  const lines: Line[] = [];
  let [line, start] = [firstLine, 0];
  for (const { 0: whole, 1: cell, index } of text.matchAll(QUOTED_CELL_OR_LINE)) {
    [line, start] = [line + countLineBreaks(text.slice(start, index)), index];
    const bare = withoutEmptyCells(whole);
    const content = (fromJsonString(bare) ?? cell?.replaceAll('""', '"') ?? bare).trim();
    if (/^\{\s*"[^"]*"\s*:/.test(bare)) {
      throw new InputError(`Row ${line}: This is JSON, but the lines above it are not. Remove or mend them.`);
    }
    if (content !== '') checkRowCount(lines.push({ place: `Row ${line}`, content }));
  }
  return lines;
}
