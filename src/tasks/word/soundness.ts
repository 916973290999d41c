// What can be said of a chain without knowing the answer. It weighs a vote, and never passes or fails one.
import type Fraction from 'fraction.js';
import type { Check } from '../../search/events.ts';
import { calculationsIn, valueOf } from './calculations.ts';
import { NUMBER, plainMaths } from './numbers.ts';
import { passedOverIn } from './passed-over.ts';

const EVERY_NUMBER = new RegExp(NUMBER.source, 'g');
/** Counts and conversions that a problem states in words, or takes for granted. */
const COMMON = [0, 0.25, 0.5, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 24, 52, 60, 100, 365, 1000];

/** Each is compared with all before it. */
const MAX_CALCULATIONS = 200;

const valuesIn = (text: string): number[] => (text.match(EVERY_NUMBER) ?? []).map(Number);
const percentagesIn = (text: string): number[] =>
  valuesIn((text.match(/[\d.]{1,30} ?(?:%|percent)/g) ?? []).join(' '));
const near = (a: number, b: number): boolean => Math.abs(a - b) < 1e-9;
/** A percentage is used as 20, 0.2, 80, 0.8 or 1.2. */
const formsOf = (value: number): number[] => [
  value,
  value / 100,
  100 - value,
  1 - value / 100,
  1 + value / 100,
];

const firstFew = (values: (number | string)[]): string => values.slice(0, 4).join(', ');

/** Its factor is roughly how much less often a chain with that doubt was right, on the tuning problems. */
type Doubt = [count: number, factor: number, text: string];

function doubtsAbout(problem: string, lines: readonly string[], answer: Fraction): Doubt[] {
  const plain = plainMaths(problem);
  const given = [...new Set(valuesIn(plain))];
  const percentages = percentagesIn(plain);
  const forms = (value: number): number[] => (percentages.includes(value) ? formsOf(value) : [value]);
  const known = [...COMMON, ...given.flatMap(forms)];
  const operands: number[] = [];
  const unfounded = new Set<number>();
  let open: number[] = [];
  const plainLines = lines.map(plainMaths);
  const read = plainLines.map((line) => calculationsIn(line, MAX_CALCULATIONS));
  const passedOver = plainLines
    .flatMap((line, index) => passedOverIn(line, read[index] ?? [], MAX_CALCULATIONS))
    .slice(0, MAX_CALCULATIONS);
  const usedElsewhere = new Set(passedOver.flatMap(({ from }) => valuesIn(from)));
  // An equation uses the numbers on both its sides.
  operands.push(...usedElsewhere, ...passedOver.flatMap(({ to }) => valuesIn(to)));
  for (const { to } of passedOver) known.push(...valuesIn(to), ...percentagesIn(to).flatMap(formsOf));
  for (const { expression, result } of read.flat().slice(0, MAX_CALCULATIONS)) {
    const used = valuesIn(expression);
    operands.push(...used);
    for (const value of used) if (!known.some((other) => near(value, other))) unfounded.add(value);
    const value = Math.abs(valueOf(result)?.valueOf() ?? 0);
    open = [...open.filter((earlier) => !used.includes(earlier)), value];
    known.push(value, ...valuesIn(result));
  }
  const isUsed = (value: number): boolean =>
    forms(value).some((form) => operands.some((used) => near(used, form)));
  const unused = given.filter((value) => value !== 1 && !isUsed(value));
  const abandoned = [...new Set(open)].filter(
    (value) => value !== Math.abs(answer.valueOf()) && !usedElsewhere.has(value),
  );
  const odd = answer.s < 0n || (answer.d !== 1n && given.every(Number.isInteger));
  return [
    [unused.length, 0.7, `No calculation uses ${firstFew(unused)} from the problem.`],
    [unfounded.size, 0.6, `Neither the problem nor an earlier step gives ${firstFew([...unfounded])}.`],
    [abandoned.length, 0.6, `Nothing is done with the result ${firstFew(abandoned)}.`],
    [Number(odd), 0.3, 'The answer is negative or not a whole number.'],
  ];
}

export function soundness(problem: string, lines: readonly string[], answer: Fraction): Check {
  const held = doubtsAbout(problem, lines, answer).filter(([count]) => count > 0);
  return {
    status: 'unknown',
    score: held.reduce((score, [count, factor]) => score * factor ** Math.min(count, 2), 1),
    ...(held.length > 0 && { feedback: held.map(([, , text]) => text).join(' ') }),
  };
}
