// A table as text for a spreadsheet, in which no cell can become a formula.
import Papa from 'papaparse';
import { clipped, InputError, quote } from '../errors.ts';

type Value = string | number | boolean | null;

// Papa Parse's own pattern lets a formula of several lines, or one after a space, through.
const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;
const NEGATIVE_NUMBER = /^-\d+(?:\.\d+)?$/;
// Excel shows no more in a cell, and spills the rest into the next row.
const MAX_CELL_CHARACTERS = 32_000;

function asCell(value: Value): Value {
  if (typeof value !== 'string') return value;
  const text = clipped(value, MAX_CELL_CHARACTERS);
  return FORMULA.test(text) && !NEGATIVE_NUMBER.test(text) ? `'${text}` : text;
}

/** CSV is for a file, and TSV for the clipboard. */
export function exportTable(
  { columns, rows }: { columns: readonly string[]; rows: readonly (readonly Value[])[] },
  format: 'csv' | 'tsv',
): string {
  const table = [columns, ...rows].map((row) => row.map(asCell));
  if (format === 'tsv') return Papa.unparse(table, { delimiter: '\t', newline: '\n' });
  if (format !== 'csv') throw new InputError(`A table exports as csv or tsv, not ${quote(String(format))}.`);
  // Without the byte-order mark, Excel does not read UTF-8.
  return `\uFEFF${Papa.unparse(table, { quotes: (value) => typeof value === 'string' })}\r\n`;
}
