// Lookaheads about the whole string: its length, and what it starts with, holds or ends with.
import { escapeLiteral } from './classes.ts';
import type { Mentions } from './mentions.ts';
import { quantifier } from './pieces.ts';

const NAMED_CLASSES: [name: RegExp, characterClass: string][] = [
  [/capital|upper/i, '[A-Z]'],
  [/lower|small/i, '[a-z]'],
  [/digit|number|numer/i, '[0-9]'],
  [/letter/i, '[A-Za-z]'],
  [/special|symbol|punctuation/i, '[^A-Za-z0-9]'],
];
const MAX_IN_A_ROW = 3;

/** Each is made only of what the description names, and runs in time linear in the string. */
export function conditionsFrom(description: string, { counts, literals }: Mentions): string[] {
  const inARow = [
    '',
    ...counts.filter(({ min }) => min > 1 && min <= MAX_IN_A_ROW).map(({ min }) => `{${min}}`),
  ];
  const classes = NAMED_CLASSES.filter(([name]) => name.test(description)).flatMap(([, characterClass]) =>
    inARow.map((times) => characterClass + times),
  );
  const places = [...literals.map(escapeLiteral), ...classes].flatMap((part) => [
    part,
    `.*${part}`,
    `.*${part}$`,
  ]);
  const lengths = counts.map(quantifier);
  return [
    ...lengths.map((length) => `(?=.${length}$)`),
    ...places.flatMap((place) => [`(?=${place})`, `(?!${place})`]),
  ];
}
