// Reads a table as a spreadsheet saves it.
import { InputError, quote } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import {
  DECLARED_DELIMITER,
  DELIMITERS,
  eachRow,
  firstRows,
  refuseBinary,
  withoutEmptyEnd,
} from '../separated-values.ts';
import type { TableSummary } from '../tables.ts';
import { typeColumn } from './column-types.ts';
import { decimalMarkIn, readNumber } from './numbers.ts';

interface Line {
  place: string;
  /** Without the empty ones at the end. */
  cells: string[];
  /** With them. */
  width: number;
  followsGap: boolean;
}

/** The rows that tell the separator, the header and the decimal mark. */
const TELLING_ROWS = 100;
const MAX_TITLE_ROWS = 20;
const UNIT = /^(?:\p{Sc}|%|\[\D{1,12}\]|\(\D{1,12}\))$/u;
const TOTAL = /^(?:grand )?(?:totals?|sum)\s?:?$/i;

const filled = (cells: readonly string[]): string[] => cells.filter((cell) => cell.trim() !== '');
const isNumber = (cell: string): boolean => Boolean(readNumber(cell, '.') ?? readNumber(cell, ','));

/** A lone dash is a missing value. */
export const isMarkdownRule = (cells: readonly string[]): boolean =>
  cells.every((cell) => /^(?:[-:]{2,})?$/.test(cell.trim()));

/** The separator that splits the most rows alike. A single column gets a tab, so its cells may hold commas. */
export function findDelimiter(text: string): string {
  let [best, most] = ['\t', 0];
  for (const delimiter of DELIMITERS) {
    const rows = firstRows(text, delimiter, TELLING_ROWS).filter((cells) => filled(cells).length > 0);
    const widths = rows.map(({ length }) => length).filter((width) => width > 1);
    const alike = Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length));
    const isUsed = rows[0]?.length !== 1 || (widths.length > 1 && 2 * widths.length >= rows.length);
    if (isUsed && alike > most) [best, most] = [delimiter, alike];
  }
  return best;
}

function checkSize(rows: number, columns: number): void {
  const refuse = (limit: number, what: string): never => {
    throw new InputError(`A table may have at most ${limit.toLocaleString('en')} ${what}.`);
  };
  if (columns > LIMITS.columnsInFile) refuse(LIMITS.columnsInFile, 'columns');
  if (rows > LIMITS.tableRows) refuse(LIMITS.tableRows, 'rows');
  if (rows * columns > LIMITS.tableCells) refuse(LIMITS.tableCells, 'cells');
}

function readLines(text: string, delimiter: string, firstRow: number): Line[] {
  const lines: Line[] = [];
  let [followsGap, widest] = [false, 0];
  eachRow(text, delimiter, firstRow, (written, place) => {
    const cells = withoutEmptyEnd(written).map((cell) => cell.trim());
    const isRule = delimiter === '|' && isMarkdownRule(cells);
    if (cells.length > 0 && !isRule) lines.push({ place, cells, width: written.length, followsGap });
    [followsGap, widest] = [cells.length === 0, Math.max(widest, cells.length)];
    checkSize(lines.length - 1, widest);
  });
  return lines;
}

/** How many lines stand above the header: they are far narrower than the table, and words follow them. */
function countTitles(lines: readonly Line[]): number {
  const top = lines.slice(0, TELLING_ROWS);
  const width = Math.max(...top.map(({ cells }) => cells.length));
  const isTitle = ({ cells }: Line): boolean =>
    2 * cells.length <= width || (width > 2 && filled(cells).length === 1);
  // A title with a comma may be as wide as a narrow table.
  const [, second, third] = top;
  const startsTable = second?.followsGap && !second.cells.some(isNumber) && !isTitle(second);
  if (startsTable && third?.followsGap === false && third.cells.some(isNumber)) return 1;
  const first = top.slice(0, MAX_TITLE_ROWS).findIndex((line) => !isTitle(line));
  const header = top[first];
  if (!header) return 0;
  const isApart = header.followsGap || (top[0]?.width === 1 && width > 2);
  return isApart || !header.cells.some(isNumber) ? first : 0;
}

/** How many lines are notes below the table: single cells, after an empty row. */
function countFootnotes(body: readonly Line[], width: number): number {
  if (width < 3) return 0;
  const below = body.slice(body.findLastIndex(({ cells }) => cells.length > 1) + 1);
  const isNote = ({ cells: [text = ''] }: Line): boolean => /\s/.test(text);
  return below[0]?.followsGap && below.length < body.length && below.every(isNote) ? below.length : 0;
}

/** Whether the first line holds only units, each above a number. A dash among them stands for none. */
function holdsUnits([first, second]: readonly Line[]): boolean {
  const cells = first?.cells ?? [];
  const isUnit = (cell: string, at: number): boolean => UNIT.test(cell) && isNumber(second?.cells[at] ?? '');
  return cells.some(isUnit) && cells.every((cell, at) => cell === '' || cell === '-' || isUnit(cell, at));
}

/** SQLite ignores the case of names. */
function nameColumns(headers: readonly string[], notes: string[]): string[] {
  const written = headers.map((header) => header.replace(/\s+/g, ' '));
  const [taken, seen] = [new Set(written.map((name) => name.toLowerCase())), new Set<string>()];
  return written.map((header, index) => {
    if (header !== '' && seen.size < seen.add(header.toLowerCase()).size) return header;
    let [stem, count] = header === '' ? ['column', index + 1] : [header, 2];
    while (taken.has(`${stem}_${count}`.toLowerCase())) count++;
    stem += `_${count}`;
    taken.add(stem.toLowerCase());
    notes.push(
      `Column ${index + 1} has ${header ? 'a repeated' : 'no'} name, so it is called ${quote(stem)}.`,
    );
    return stem;
  });
}

function readHeader(header: Line, body: readonly Line[], delimiter: string): string[] {
  // Pasted text loses the tab that stands for an empty first header.
  if (delimiter === '\t' && body.length > 0 && body.every(({ width }) => width === header.width + 1)) {
    if (body.some(({ cells }) => cells.length > header.width)) return ['', ...header.cells];
  }
  const wide = body.find(({ cells }) => cells.length > header.width);
  if (!wide)
    return Array.from(
      { length: Math.min(header.width, LIMITS.columnsInFile) },
      (_, at) => header.cells[at] ?? '',
    );
  throw new InputError(
    `${wide.place}: ${quote(wide.cells.at(-1) ?? '')} stands beyond the last column. Put double quotes around a cell that holds the separator, with no space before them, or name the column.`,
  );
}

/** The word that marks a last row of totals, which a sum over the table would count again. */
export function totalLabel({ rows, rowCount }: Pick<TableSummary, 'rows' | 'rowCount'>): string | undefined {
  const label = rows[rowCount - 1]?.find((value) => typeof value === 'string');
  return label !== undefined && TOTAL.test(label) ? label : undefined;
}

/** A fence inside the table is part of a cell. */
const withoutFence = (text: string): string =>
  /^\s*```\w*\n/.test(text) ? text.replace(/```\w*/, '').replace(/\n```\s*$/, '') : text;

export function readCsv(name: string, fileText: string): TableSummary {
  refuseBinary(fileText);
  const whole = withoutFence(fileText.replace(/\r\n?/g, '\n').replace(/^\uFEFF+|\cZ$/gm, ''));
  const [declaration = '', declared] = DECLARED_DELIMITER.exec(whole) ?? [];
  const text = whole.slice(declaration.length);
  const delimiter = declared ?? findDelimiter(text);
  const lines = readLines(text, delimiter, declared ? 2 : 1);
  const titles = lines.splice(0, countTitles(lines));
  const header = lines.shift();
  if (!header || !/[^\s,;|]/.test(text))
    throw new InputError('The table is empty. It needs a header, and rows below that.');
  const footnotes = lines.splice(lines.length - countFootnotes(lines, header.cells.length));
  const units = lines.splice(0, Number(holdsUnits(lines)));
  const repeatsHeader = ({ cells }: Line): boolean =>
    cells.length > 1 &&
    cells.length === header.cells.length &&
    cells.every((cell, at) => cell === header.cells[at]);
  const body = lines.filter((line) => !repeatsHeader(line));
  const notes = [...titles, ...units, ...footnotes.slice(0, MAX_TITLE_ROWS)].map(
    ({ place, cells }) =>
      `${place}, ${quote(filled(cells).join(' '))}, was left out as no part of the table.`,
  );
  if (body.length < lines.length) notes.push('Rows that repeat the header were left out.');
  if (
    filled(header.cells).some(isNumber) &&
    header.cells.every((cell, at) => isNumber(cell) === isNumber(body[0]?.cells[at] ?? ''))
  )
    notes.push(`${header.place} was taken as the header, though it looks like data. If it is, add a header.`);

  const used = readHeader(header, body, delimiter)
    .map((written, at) => ({ written, cells: body.map(({ cells }) => cells[at] ?? '') }))
    .filter(({ written, cells }) => written !== '' || cells.some(Boolean));
  const names = nameColumns(
    used.map(({ written }) => written),
    notes,
  );
  const top = body.slice(0, TELLING_ROWS).flatMap(({ cells }) => cells);
  // Only where a comma separates nothing can a spreadsheet leave it bare as the decimal mark.
  const usualMark = delimiter === ',' ? '.' : (decimalMarkIn(top) ?? (delimiter === ';' ? ',' : '.'));
  const typed = used.map(({ cells }, at) => ({ cells, ...typeColumn(names[at] ?? '', cells, usualMark) }));
  const rows = body.map((_, row) => typed.map(({ cells, read }) => read(cells[row] ?? '')));
  notes.push(...typed.flatMap((column) => column.notes));
  if (totalLabel({ rows, rowCount: rows.length }))
    notes.push('The last row holds totals, which a sum or a count must leave out.');
  const columns = typed.map(({ name, type, unit }) => ({ name, type, ...(unit && { unit }) }));
  return { name, columns, rowCount: rows.length, rows, notes };
}
