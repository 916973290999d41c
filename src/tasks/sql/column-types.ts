// Gives a column of text cells its type.
import { quote } from '../../errors.ts';
import type { Column, Value } from '../tables.ts';
import { looksLikeDate, readDate } from './dates.ts';
import { type DecimalMark, decimalMarkIn, isCode, readNumber } from './numbers.ts';

export interface TypedColumn extends Column {
  read: (cell: string) => Value;
  notes: string[];
}

/** What stands for a missing number or date. In a column of text it stays as it is. */
const PLACEHOLDER = /^(?:[-–—―?]+|#?n\/?a|nan|null|none|no data|unknown|tb[ad]|#[a-z/0]+[!?])$/i;
const isMissing = (cell: string): boolean => cell === '' || PLACEHOLDER.test(cell);

function asNumbers(name: string, cells: string[], usualMark: DecimalMark): TypedColumn | undefined {
  if (cells.some(isCode)) return undefined;
  const ownMark = decimalMarkIn(cells);
  const mark = ownMark ?? usualMark;
  const [units, strays] = [new Set<string>(), [] as string[]];
  let isWhole = true;
  for (const cell of cells) {
    const number = readNumber(cell, mark);
    if (!number) strays.push(cell);
    else isWhole &&= Number.isInteger(number.value);
    if (number?.unit) units.add(number.unit);
  }
  // Dollars and euros cannot be added up.
  if (2 * strays.length >= cells.length || units.size > 1) return undefined;
  const [[unit], [stray]] = [units, strays];
  const doubtful =
    ownMark === usualMark ? undefined : cells.find((cell) => /[.,]/.test(cell) && readNumber(cell, mark));
  const notes = [
    doubtful && `In ${quote(name)}, ${doubtful} was read as ${readNumber(doubtful, mark)?.value}.`,
    stray &&
      `${quote(name)} has text, such as ${quote(stray)}, in ${strays.length} of its rows. SQLite sorts text above every number.`,
  ];
  return {
    name,
    type: stray ? 'NUMERIC' : isWhole ? 'INTEGER' : 'REAL',
    ...(unit && { unit }),
    read: (cell) => (isMissing(cell) ? null : (readNumber(cell, mark)?.value ?? cell)),
    notes: notes.filter((note): note is string => Boolean(note)),
  };
}

function asDates(name: string, cells: string[]): TypedColumn | undefined {
  const [order, other] = (['day', 'month'] as const).filter((each) =>
    cells.every((cell) => readDate(cell, each)),
  );
  if (!order || (other && cells.some((cell) => readDate(cell, order) !== readDate(cell, other))))
    return undefined;
  return { name, type: 'DATE', read: (cell) => readDate(cell, order) ?? null, notes: [] };
}

/** A spreadsheet counts days from 1900, and saves the count if a cell has lost its format. These reach from 1954 to 2064. */
function asDayCounts(name: string, cells: string[]): TypedColumn | undefined {
  if (!/(?:^|[^a-z])date$/i.test(name) || !cells.every((cell) => /^[2-5]\d{4}$/.test(cell))) return undefined;
  const read = (cell: string): Value =>
    isMissing(cell) ? null : new Date(Date.UTC(1899, 11, 30 + Number(cell))).toISOString().slice(0, 10);
  const [first = ''] = cells;
  return { name, type: 'DATE', read, notes: [`In ${quote(name)}, ${first} was read as ${read(first)}.`] };
}

/** Dates that stay text sort wrongly, so the user is told why they do. */
function whyNoDates(cells: string[]): string | undefined {
  const [first] = cells;
  if (first !== undefined && cells.every(looksLikeDate))
    return `${first} could be several dates. Save its dates as 2024-12-31`;
  const strays = cells.filter((cell) => !looksLikeDate(cell) && !readDate(cell));
  const [stray] = strays;
  return stray !== undefined && 2 * strays.length < cells.length ? `${quote(stray)} is no date` : undefined;
}

function asText(name: string, cells: string[]): TypedColumn {
  const reason = whyNoDates(cells);
  const notes = reason ? [`${quote(name)} stays text, because ${reason}.`] : [];
  return { name, type: 'TEXT', read: (cell) => cell || null, notes };
}

/** `usualMark` decides a column whose own cells, such as 1,234, do not. */
export function typeColumn(name: string, allCells: string[], usualMark: DecimalMark): TypedColumn {
  const cells = allCells.filter((cell) => !isMissing(cell));
  if (cells.length === 0) return asText(name, cells);
  return (
    asDates(name, cells) ??
    asDayCounts(name, cells) ??
    asNumbers(name, cells, usualMark) ??
    asText(name, cells)
  );
}
