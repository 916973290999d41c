// Finds a row's values by what they are for, whatever the file calls them.
import { dequal } from 'dequal/lite';
import { InputError, quote } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { readStrings } from '../tasks/fields.ts';
import type { Cells, ColumnNames } from '../tasks/layout.ts';
import type { NamedRow } from './row.ts';

/** Case, spacing, punctuation and a plural make no difference to a name. */
export const columnKey = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}#]/gu, '')
    .replace(/(?<=ch)es$|(?<=..)s$/, '');

interface Meaning {
  role: string;
  group: number;
  /** One of `match 1`, `match 2` and so on, which together are a list. */
  numbered?: boolean;
}

/** Shorter names are a slip away from too many real words. */
const MIN_MISSPELT_LENGTH = 5;

/** Whether two names differ by one letter or by the order of some, and start alike. */
function isSlip(typed: string, known: string): boolean {
  if (typed[0] !== known[0] || Math.abs(typed.length - known.length) > 1) return false;
  const shorter = Math.min(typed.length, known.length);
  let [start, end] = [0, 0];
  while (start < shorter && typed[start] === known[start]) start++;
  while (start + end < shorter && typed.at(-1 - end) === known.at(-1 - end)) end++;
  const [left = '', right = ''] = [typed, known].map((name) =>
    [...name.slice(start, name.length - end)].sort().join(''),
  );
  return left === right || Math.max(left.length, right.length) === 1;
}

export class Columns {
  private readonly byKey = new Map<string, Meaning>();
  private readonly byName = new Map<string, Meaning | undefined>();

  private readonly spellings: { role: string; spelling: string; key: string }[] = [];
  private readonly slips = new Map<string, { role: string; spelling: string } | undefined>();

  /** A name that two roles claim goes to the first. */
  constructor(
    names: ColumnNames,
    private readonly lists: readonly string[] = [],
  ) {
    for (const [role, groups] of Object.entries(names)) {
      for (const [group, spellings] of groups.entries()) {
        for (const spelling of spellings) {
          const key = columnKey(spelling);
          if (!this.byKey.has(key)) this.byKey.set(key, { role, group });
          const grades = role.includes('reference') || role.includes('answer') || lists.includes(role);
          if (grades && key.length >= MIN_MISSPELT_LENGTH) this.spellings.push({ role, spelling, key });
        }
      }
    }
  }

  meaningOf(name: string): Meaning | undefined {
    if (!this.byName.has(name)) {
      const stem = this.byKey.get(columnKey(name.replace(/\d{1,4}\]?\s?$/, '')));
      const numbered = stem && this.lists.includes(stem.role) ? { ...stem, numbered: true } : undefined;
      this.byName.set(name, this.byKey.get(columnKey(name)) ?? numbered);
    }
    return this.byName.get(name);
  }

  /** The column of answers or tests that an unknown name is a misspelling of. */
  meantBy(name: string): { role: string; spelling: string } | undefined {
    if (!this.slips.has(name)) {
      const typed = this.meaningOf(name) ? '' : columnKey(name);
      this.slips.set(
        name,
        this.spellings.find(({ key }) => isSlip(typed, key)),
      );
    }
    return this.slips.get(name);
  }
}

const isBlank = (value: unknown): boolean =>
  value === null || value === undefined || (typeof value === 'string' && value.trim() === '');

function asText(value: unknown): string {
  if (typeof value === 'string' && value.length > LIMITS.problemCharacters)
    throw new InputError('may be at most 100 kB.');
  if (typeof value === 'string') return value.replace(/\r\n?/g, '\n');
  if (typeof value === 'boolean') return String(value);
  if (typeof value !== 'number') throw new InputError('must be text.');
  if (Math.abs(value) > Number.MAX_SAFE_INTEGER)
    throw new InputError('is too large a number to be read exactly. Put it in double quotes.');
  return String(value);
}

function asListItem(value: unknown): string {
  if (typeof value === 'string' || Number.isSafeInteger(value)) return String(value);
  throw new InputError('must be a list of strings, each in double quotes.');
}

function asList(value: unknown): string[] {
  if (Array.isArray(value)) return value.map(asListItem);
  const text = asText(value).trim();
  if (/^\[\s*(?:["'“]|\]$|\d[\d\s]*,[\d\s,]*\]$)/.test(text)) {
    let list: unknown;
    try {
      list = JSON.parse(text);
    } catch {
      throw new InputError('is not a valid JSON list. Write it as ["a", "b"], or put one string on a line.');
    }
    return asList(list);
  }
  if (!text.includes('\n') && !/^".*"$/.test(text.replaceAll(/"\s*,\s*"/g, '\n')) && /.[,;|]./.test(text)) {
    throw new InputError(
      `holds ${quote(text)}, which may be one string or several. Write a JSON list, such as ["a", "b"], or put one string on a line.`,
    );
  }
  return readStrings(text);
}

/** The values of one row, by role. */
export class RowCells implements Cells {
  private readonly found = new Map<string, (Meaning & { name: string; value: unknown })[]>();
  readonly delimiter?: string;

  constructor(
    columns: Columns,
    { names, values, delimiter }: NamedRow,
    /** The roles that any row of the file has a column for. */
    readonly rolesInFile: ReadonlySet<string>,
  ) {
    this.delimiter = delimiter;
    for (const [index, name] of names.entries()) {
      const meaning = columns.meaningOf(name);
      if (!meaning) continue;
      const [known] = this.found.get(meaning.role) ?? [];
      const cell = { ...meaning, name, value: values[index] };
      if (!known || meaning.group < known.group) this.found.set(meaning.role, [cell]);
      else if (meaning.group === known.group) this.found.get(meaning.role)?.push(cell);
    }
  }

  /** Whether the row has such a column, even an empty one. */
  has(role: string): boolean {
    return this.found.has(role);
  }

  /** An error about a column. `complaint` goes on from its name: "is empty." */
  fault(role: string, complaint: string): InputError {
    return new InputError(`The field ${quote(this.found.get(role)?.[0]?.name.trim() ?? role)} ${complaint}`);
  }

  /** Undefined where the column is missing or blank. */
  value(role: string): unknown {
    const cells = (this.found.get(role) ?? []).filter(({ value }) => !isBlank(value));
    const [first, ...others] = cells;
    if (first && cells.every(({ numbered }) => numbered)) return cells.map(({ value }) => value);
    const rival = others.find(({ value }) => !dequal(value, first?.value));
    if (first && rival) {
      throw new InputError(
        `The fields ${quote(first.name)} and ${quote(rival.name)} could both be the ${role}. Rename or remove one.`,
      );
    }
    return first?.value;
  }

  text(role: string): string | undefined {
    return this.read(role, asText)?.trim();
  }

  /** A JSON list, or text that holds one, or one string a line. */
  list(role: string): string[] {
    return this.read(role, asList) ?? [];
  }

  private read<Value>(role: string, convert: (value: unknown) => Value): Value | undefined {
    const value = this.value(role);
    try {
      return value === undefined ? undefined : convert(value);
    } catch (error) {
      throw error instanceof InputError ? this.fault(role, error.message) : error;
    }
  }
}
