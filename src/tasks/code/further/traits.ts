// A description seldom says which inputs are allowed, but the user's own calls hint at it: if none has a
// negative number, a call with one may not matter.
import type { Call } from './calls.ts';
import { isRecord } from './mutations.ts';

const OF_STRINGS = {
  empty: /^$/,
  upper: /[A-Z]/,
  lower: /[a-z]/,
  digit: /\d/,
  space: /\s/,
  'stray space': /^\s|\s\s|\s$/,
  'symbol at an end': /^[^\w\s]|[^\w\s]$/,
  foreign: /[^\0-~]/,
};

const namesOf = (traits: Record<string, boolean>): string[] =>
  Object.keys(traits).filter((name) => traits[name]);

function traitsIn(value: unknown): string[] {
  if (typeof value === 'number')
    return namesOf({
      number: true,
      zero: value === 0,
      negative: value < 0,
      fraction: !Number.isInteger(value),
    });
  if (typeof value === 'string')
    return [
      'string',
      ...Object.entries(OF_STRINGS).flatMap(([name, sign]) => (sign.test(value) ? name : [])),
      ...(value.match(/[^\w\s]/g) ?? []),
    ];
  if (Array.isArray(value)) {
    const items = value.flatMap(traitsIn).map((trait) => `item ${trait}`);
    return [...namesOf({ list: true, empty: value.length === 0 }), ...items];
  }
  return isRecord(value) ? ['object', ...Object.values(value).flatMap(traitsIn)] : [typeof value];
}

/** Each is named by its argument's place. */
export function traitsOf(call: Call): Set<string> {
  const lengths = call.flatMap((value) =>
    Array.isArray(value) || typeof value === 'string' ? value.length : [],
  );
  return new Set([
    `${call.length} arguments`,
    ...namesOf({ 'unequal lengths': new Set(lengths).size > 1 }),
    ...call.flatMap((value, place) => traitsIn(value).map((trait) => `${place} ${trait}`)),
  ]);
}
