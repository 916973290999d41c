// Separated values, by Papa Parse.
import Papa from 'papaparse';
import { InputError } from '../errors.ts';
import { checkRowCount, countLineBreaks } from './row.ts';

export const DELIMITERS = ['\t', ';', ',', '|'] as const;

// Papa Parse looks for the next separator up to the end of its chunk, so small chunks keep it linear.
const CHUNK_CHARACTERS = 1 << 18;
// Headers, which files that were joined repeat.
const SPARE_ROWS = 1000;

export interface TableRow {
  place: string;
  /** Without the empty ones at the end. */
  cells: string[];
}

function withoutEmptyEnd(cells: string[]): string[] {
  return cells.slice(0, cells.findLastIndex((cell) => cell.trim() !== '') + 1);
}

/** The cells of a text's first rows. Undefined if its quotes are not those of a table. */
export function peekTable(text: string, delimiter: string, rows: number): string[][] | undefined {
  const { data, errors } = Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    preview: rows,
    fastMode: false,
  });
  return errors.length > 0 ? undefined : data.map(withoutEmptyEnd).filter(({ length }) => length > 0);
}

/** Rows are numbered as a spreadsheet shows them, from `firstRow`. Empty ones are left out. */
export function readTable(text: string, delimiter: string, firstRow: number): TableRow[] {
  const rows: TableRow[] = [];
  let [row, line] = [firstRow, firstRow];
  const config = {
    ...{ delimiter, newline: '\n' as const, chunkSize: CHUNK_CHARACTERS },
    step({ data, errors }: Papa.ParseStepResult<string[]>): void {
      const place = row === line ? `Row ${row}` : `Row ${row} (line ${line})`;
      if (errors.length > 0) {
        throw new InputError(
          `${place}: A quoted cell is not closed where it should be. End it with a quote, and write a quote inside it twice ("").`,
        );
      }
      const cells = withoutEmptyEnd(data);
      if (cells.length > 0) checkRowCount(rows.push({ place, cells }), SPARE_ROWS);
      [row, line] = [row + 1, line + 1 + countLineBreaks(data.join(''))];
    },
  };
  Papa.parse<string[]>(text, config);
  return rows;
}
