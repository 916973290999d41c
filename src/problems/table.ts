// Separated values, by Papa Parse.
import Papa from 'papaparse';
import { InputError } from '../errors.ts';
import { at, checkColumnCount, checkRowCount } from './row.ts';
import { countLineBreaks } from './text.ts';

export const DELIMITERS = ['\t', ';', ',', '|'] as const;

// Papa Parse reads an unfinished row anew with every chunk, so a row may not outlast one.
const CHUNK_CHARACTERS = 1_000_000;
// Headers, which files that were joined repeat.
const SPARE_ROWS = 1000;
const QUOTE_ADVICE = 'End it with a quote, and write a quote inside it twice ("").';

export interface TableRow {
  place: string;
  /** Without the empty ones at the end. */
  values: string[];
}

const withoutEmptyEnd = (cells: string[]): string[] =>
  cells.slice(0, cells.findLastIndex((cell) => cell.trim() !== '') + 1);

/** The cells of a text's first rows, as far as its quotes are those of a table. */
export function peekTable(text: string, delimiter: string, rows = 1): string[][] {
  const config = { delimiter, newline: '\n' as const, preview: rows, fastMode: false };
  const { data, errors } = Papa.parse<string[]>(text.slice(0, CHUNK_CHARACTERS), config);
  return data
    .slice(0, errors[0]?.row)
    .map(withoutEmptyEnd)
    .filter(({ length }) => length > 0);
}

/** Rows are numbered as a spreadsheet shows them, from `firstRow`. Empty ones are left out. */
export function readTable(text: string, delimiter: string, firstRow: number): TableRow[] {
  const rows: TableRow[] = [];
  let [row, line, rowAtLastChunk] = [firstRow, firstRow, firstRow];
  const place = (): string => (row === line ? `Row ${row}` : `Row ${row} (line ${line})`);
  const config = {
    ...{ delimiter, newline: '\n' as const, chunkSize: CHUNK_CHARACTERS },
    step({ data, errors }: Papa.ParseStepResult<string[]>): void {
      if (errors.length > 0)
        throw new InputError(`${place()}: A quoted cell is not closed where it should be. ${QUOTE_ADVICE}`);
      const values = withoutEmptyEnd(data);
      if (values.length > 0) {
        at(place(), () => checkColumnCount(values.length));
        checkRowCount(rows.push({ place: place(), values }) - SPARE_ROWS);
      }
      [row, line] = [row + 1, line + 1 + countLineBreaks(data.join(''))];
    },
    chunk(): void {
      if (row === rowAtLastChunk && text.length > CHUNK_CHARACTERS)
        throw new InputError(`${place()}: A row may be at most 1 MB. Is a quoted cell open? ${QUOTE_ADVICE}`);
      rowAtLastChunk = row;
    },
  };
  Papa.parse<string[]>(text, config);
  return rows;
}
