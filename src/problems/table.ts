// The rows of a problem file that holds separated values.
import { eachRow, firstRows, withoutEmptyEnd } from '../tasks/separated-values.ts';
import { at, checkColumnCount, checkRowCount } from './row.ts';

// Headers, which files that were joined repeat.
const SPARE_ROWS = 1000;

export interface TableRow {
  place: string;
  /** Without the empty ones at the end. */
  values: string[];
}

/** The cells of a text's first rows, as far as its quotes are those of a table. */
export const peekTable = (text: string, delimiter: string, rows = 1): string[][] =>
  firstRows(text, delimiter, rows)
    .map(withoutEmptyEnd)
    .filter(({ length }) => length > 0);

/** Rows are numbered as a spreadsheet shows them, from `firstRow`. Empty ones are left out. */
export function readTable(text: string, delimiter: string, firstRow: number): TableRow[] {
  const rows: TableRow[] = [];
  eachRow(text, delimiter, firstRow, (cells, place) => {
    const values = withoutEmptyEnd(cells);
    if (values.length === 0) return;
    at(place, () => checkColumnCount(values.length));
    checkRowCount(rows.push({ place, values }) - SPARE_ROWS);
  });
  return rows;
}
