// Small changes to a value, of the sorts at which functions go wrong.
import { Verbatim } from './calls.ts';

export type Mutation = [kind: string, value: unknown];

/** Numbers and short strings that the answers name. An answer's behaviour changes at them. */
export interface Landmarks {
  numbers: number[];
  strings: string[];
}

const MAX_DEPTH = 3;

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Verbatim);

const named = (kind: string, ...values: unknown[]): Mutation[] => values.map((value) => [kind, value]);

function ofNumber(number: number, { numbers }: Landmarks): Mutation[] {
  // Rounded, so that 0.1 + 1 reads as a person would type it.
  const near = (value: number): number => Number(value.toPrecision(15));
  return [
    ...named('next', near(number + 1), near(number - 1)),
    ...named('small', 1, 2, 5),
    ...named('large', near(number * 2), near(number * 10)),
    ...numbers.flatMap((value) => [
      ...named(`at ${value}`, value),
      ...named('beside', near(value + 1), near(value - 1)),
    ]),
    ...named('zero', 0),
    ...named('negative', -number || -1),
    ...named('fraction', near(number + 0.5)),
  ];
}

function ofList<Item>(items: Item[]): [string, Item[]][] {
  const [first, last] = [items.slice(0, 1), items.slice(-1)];
  return Object.entries({
    empty: [],
    single: first,
    'no first': items.slice(1),
    'no last': items.slice(0, -1),
    reversed: items.toReversed(),
    rotated: [...items.slice(1), ...first],
    'first again': [...items, ...first],
    'last twice': [...items, ...last],
    'all equal': [...first, ...first],
  });
}

function ofString(text: string, { strings }: Landmarks): Mutation[] {
  const words = text.split(' ');
  const [first = '', ...rest] = text;
  const digits = /\d+/.exec(text)?.[0];
  const otherDigits = digits === undefined ? [] : [0, Number(digits) + 1, Number(digits) * 10];
  return [
    ...(words.length > 1 ? ofList(words) : []).map(([kind, list]): Mutation => [
      `words ${kind}`,
      list.join(' '),
    ]),
    ...ofList([...text]).map(([kind, list]): Mutation => [kind, list.join('')]),
    ...named('case', text.toUpperCase(), text.toLowerCase(), first.toUpperCase() + rest.join('')),
    ...named('space', ` ${text}`, `${text} `, text.replace(' ', '  ')),
    ...named('digits', ...otherDigits.map((number) => text.replace(/\d+/, String(number)))),
    ...named('other characters', `${text}1`, `${text}!`, `${text}é`, text.replace(' ', '-')),
    ...named('landmark', ...strings.flatMap((part) => [part, text + part])),
  ];
}

export function mutationsOf(value: unknown, landmarks: Landmarks, depth = 0): Mutation[] {
  if (typeof value === 'number') return ofNumber(value, landmarks);
  if (typeof value === 'string') return ofString(value, landmarks);
  if (typeof value === 'boolean') return named('opposite', !value);
  if (depth >= MAX_DEPTH) return [];
  const inside = (part: unknown, place: string, put: (changed: unknown) => unknown): Mutation[] =>
    mutationsOf(part, landmarks, depth + 1).map(([kind, changed]) => [`${place} ${kind}`, put(changed)]);
  if (Array.isArray(value)) {
    const ends = value.length === 0 ? [] : [...new Set([0, value.length - 1])];
    return [
      ...ofList(value),
      ...ends.flatMap((at) => inside(value[at], 'item', (item): unknown => value.with(at, item))),
    ];
  }
  return Object.entries(isRecord(value) ? value : {}).flatMap(([key, part]) =>
    inside(part, key, (changed) => ({ ...(value as object), [key]: changed })),
  );
}
