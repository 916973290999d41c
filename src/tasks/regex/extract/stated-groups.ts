// What a user says that a line's groups hold: `date: 2024-01-05, level: ERROR`, bare values in order, or JSON.
import { InputError, quote } from '../../../errors.ts';
import { parseJson } from '../../../json.ts';
import { quotedIfNeeded, unquoted } from './arrow.ts';

/** By a group's name or number, its text. That is empty for a group that captures nothing. */
export type Groups = ReadonlyMap<string, string>;
type Pair = [name: string, value: string];

export const MAX_GROUPS = 50;

const NAME = /^(?:[\p{L}_][\p{L}\p{Nd}_]*|[1-9]\d?)$/u;
/** A number needs a `$` before it or a space after its colon, so that `12:30` stays a value. */
const LABEL = /^(?:([\p{L}_][\p{L}\p{Nd}_]*)\s*[:=]|\$(\d\d?)\s*[:=]|(\d\d?)(?::(?=\s|$)|\s*=))/u;
const QUOTED = /^\s*(?:"(?:\\.|[^"\\])*"|'[^']*')\s*(?=,|$)/s;
const NOTHING = /^(?:null|none|undefined|nothing|empty|-)$/i;

export const isNumber = (name: string): boolean => /^\d/.test(name);

function fromJson(json: object): Pair[] {
  return Object.entries(json).map(([key, value]: [string, unknown]) => {
    const name = Array.isArray(json) ? String(Number(key) + 1) : key;
    if (typeof value === 'string') return [name, value];
    if (value === null) return [name, ''];
    if (Number.isSafeInteger(value)) return [name, JSON.stringify(value)];
    throw new InputError(`Put the value of the group ${name} in double quotes.`);
  });
}

function labelOf(text: string): { name: string; rest: string } | undefined {
  const [label, ...names] = LABEL.exec(text.trimStart()) ?? [];
  return label ? { name: names.join(''), rest: text.trimStart().slice(label.length) } : undefined;
}

const unclear = (text: string, readings: string): InputError =>
  new InputError(`${quote(text)} may be ${readings}. Put each value in double quotes.`);

/** The first value of `text`, and what follows its comma. With names, only a comma before a name ends it. */
function firstValue(text: string, line: string, hasNames: boolean): [value: string, rest: string] {
  const [quoted] = QUOTED.exec(text) ?? [];
  if (quoted !== undefined) {
    const bare = quoted.trim();
    const value = bare.startsWith('"') && unquoted(bare) !== bare ? unquoted(bare) : bare.slice(1, -1);
    return [value, text.slice(quoted.length + 1)];
  }
  const parts = text.split(',');
  const ends = parts.flatMap((part, at) => (at > 0 && (!hasNames || labelOf(part)) ? at : []));
  const [end = parts.length, nextEnd] = ends;
  const [value = '', withNext = ''] = [end, nextEnd].map((to) => parts.slice(0, to).join(',').trim());
  if (withNext !== value && line.includes(withNext)) throw unclear(withNext, 'one value or two');
  return [NOTHING.test(value) && !line.includes(value) ? '' : value, parts.slice(end).join(',')];
}

function fromWords(text: string, line: string): Pair[] {
  const first = labelOf(text);
  if (first && /^[^\s"]/.test(first.rest) && line.includes(text))
    throw unclear(text, 'a value, or a name and its value');
  const pairs: Pair[] = [];
  for (let rest = text; rest.trim() !== '' && pairs.length <= MAX_GROUPS;) {
    const label = first ? labelOf(rest) : { name: String(pairs.length + 1), rest };
    if (!label) throw new InputError(`${quote(rest.trim())} needs the name of its group, in one word.`);
    const [value, after] = firstValue(label.rest, line, first !== undefined);
    pairs.push([label.name, value]);
    rest = after;
  }
  return pairs;
}

export function readGroups(text: string, line: string): Groups {
  const json = parseJson(text);
  const isJson = typeof json === 'object' && json !== null;
  // An object or a list as code spells it. Brackets that the line has too are part of a value.
  const isWrapped = /^(?:\{.*\}|\[.*\]|\(.*\))$/s.test(text) && !line.includes(text);
  const pairs = isJson ? fromJson(json) : fromWords(isWrapped ? text.slice(1, -1).trim() : text, line);
  if (pairs.length === 0) throw new InputError('Say what its groups hold, as in "year: 2024, month: 01".');
  if (pairs.length > MAX_GROUPS) throw new InputError(`It may state at most ${MAX_GROUPS} groups.`);
  const groups = new Map<string, string>();
  for (const [name, value] of pairs) {
    if (!NAME.test(name))
      throw new InputError(`A group has a name of one word or a number from 1 to 99, not ${quote(name)}.`);
    if (groups.has(name)) throw new InputError(`It states the group ${name} twice.`);
    if (!line.includes(value)) {
      throw new InputError(
        `The group ${name} cannot hold ${quote(value)}, which is not part of the line. Put a comma between groups, and name each in one word.`,
      );
    }
    groups.set(name, value);
  }
  return groups;
}

const written = (groups: Groups, spell: (value: string) => string): string =>
  [...groups].map(([name, value]) => `${name}: ${spell(value)}`).join(', ');

/** With every value in quotes, so that its spaces show. */
export const showGroups = (groups: Groups): string => written(groups, JSON.stringify);

export const writeGroups = (groups: Groups): string =>
  written(groups, (value) => (/^'|,/.test(value) ? JSON.stringify(value) : quotedIfNeeded(value)));
