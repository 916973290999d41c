import Fraction from 'fraction.js';
import { calculate, isOperator, type Operator, plainOperators } from '../operators.ts';

/** One line such as `13 - 9 = 4 (left: 4 4 10)`. The results and the list may be missing. */
export interface ParsedStep {
  left: Fraction;
  operator: Operator;
  right: Fraction;
  /** More than one for a chain such as `= 30/4 = 15/2`. */
  results: string[];
  /** Undefined if there is no list; empty if it cannot be read. */
  remaining?: Fraction[];
}

export interface StepFault {
  code: 'malformed' | 'operand_not_in_state' | 'wrong_arithmetic' | 'no_left_list' | 'wrong_left' | 'rounded';
  message: string;
}

const MAX_LINE_LENGTH = 1000;
const BARE = String.raw`-?\d+(?:\.\d+|/0*[1-9]\d*)?`;
const NUMBER = String.raw`(?:\(${BARE}\)|${BARE})`;
const BULLET = /^(?:[-*•] |\d+[.)] |step \d+[:.]) */i;
const BOLD = /^\*\*(.+?)\*\*/;
const HEDGE = /approx(?:imately|\.)?|~|\.\.\.|…/gi;
const CALCULATION = new RegExp(
  String.raw`^(${NUMBER}) ?([-+*/]) ?(${NUMBER})((?: ?= ?${NUMBER})*)(?!\d)(.*)$`,
);
const ONE_NUMBER = new RegExp(`^${NUMBER}$`);

const toFraction = (number: string): Fraction => new Fraction(number.replace(/[()]/g, ''));

function tidy(text: string): string {
  return plainOperators(text).replaceAll('≈', '=').replace(HEDGE, '').replace(/\s+/g, ' ').trim();
}

/** Reads a state: whole numbers, fractions and decimals, each exactly as written. */
export function parseNumbers(text: string): Fraction[] | undefined {
  const words = tidy(text)
    .split(/[ ,;()[\]{}]+/)
    .filter(Boolean);
  return words.every((word) => ONE_NUMBER.test(word)) ? words.map(toFraction) : undefined;
}

export function parseStep(line: string): ParsedStep | undefined {
  if (line.length > MAX_LINE_LENGTH) return undefined;
  const [, left, operator = '', right, results = '', rest = ''] =
    CALCULATION.exec(tidy(line).replace(BULLET, '').replace(BOLD, '$1')) ?? [];
  if (left === undefined || right === undefined || !isOperator(operator)) return undefined;
  // With no result, anything but the list is more arithmetic or a remark that withdraws the step.
  if ((results === '' ? /^(?! ?\(left|$)/i : /^ ?[-+*/^] ?\(?\d|^ ?=|^[.,]\d/).test(rest)) return undefined;
  const list = /left ?:((?:[^()]|\([^()]*\))*)/i.exec(rest)?.[1]?.replace(/\.$/, '');
  return {
    left: toFraction(left),
    operator,
    right: toFraction(right),
    results: results
      .split('=')
      .slice(1)
      .map((result) => result.trim()),
    remaining: list === undefined ? undefined : (parseNumbers(list) ?? []),
  };
}

/** Off by less than one unit in the last decimal place written. */
function isRounding(written: string, exact: Fraction): boolean {
  const decimals = /\.(\d+)/.exec(written)?.[1]?.length;
  if (decimals === undefined) return false;
  const gap = toFraction(written).sub(exact).abs();
  return gap.mul(10n ** BigInt(decimals)).lt(1);
}

export const MALFORMED: StepFault = {
  code: 'malformed',
  message: 'This is not one step of the form a + b = c.',
};

export function sameNumbers(a: readonly Fraction[], b: readonly Fraction[]): boolean {
  const copies = (list: readonly Fraction[], value: Fraction): number =>
    list.filter((each) => each.equals(value)).length;
  return a.length === b.length && a.every((value) => copies(a, value) === copies(b, value));
}

/** Where a step's two operands stand in a state, each in a place of its own, or else -1. */
export function operandPlaces({ left, right }: ParsedStep, state: readonly Fraction[]): [number, number] {
  const first = state.findIndex((value) => value.equals(left));
  return [first, state.findIndex((value, at) => at !== first && value.equals(right))];
}

/** Does a step's sum on the numbers of a state, and holds any written result against it. */
export function workOut(
  step: ParsedStep,
  state: readonly Fraction[],
): { fault: StepFault } | { value: Fraction } {
  const [first, second] = operandPlaces(step, state);
  if (first < 0 || second < 0) {
    const missing = first < 0 ? step.left : step.right;
    const has = state.map((value) => value.toFraction()).join(' ');
    const cause =
      first >= 0 && missing.equals(step.left) ? 'is used twice, but stands once in' : 'is not among';
    return { fault: { code: 'operand_not_in_state', message: `${missing.toFraction()} ${cause} ${has}.` } };
  }
  const value = calculate(step.left, step.operator, step.right);
  if (!value) return { fault: { code: 'wrong_arithmetic', message: 'It divides by zero.' } };
  const inexact = step.results.filter((result) => !toFraction(result).equals(value));
  const wrong = inexact.find((result) => !isRounding(result, value));
  if (inexact[0] === undefined) return { value };
  const message = `The result is ${value.toFraction()}, not ${wrong ?? inexact[0]}.`;
  return { fault: { code: wrong === undefined ? 'rounded' : 'wrong_arithmetic', message } };
}

/** The first fault of a line taken exactly as written, its list of remaining numbers included. */
export function findStepFault(state: readonly Fraction[], line: string): StepFault | undefined {
  const step = parseStep(line);
  const result = step?.results.at(-1);
  if (!step || result === undefined) return MALFORMED;
  const worked = workOut(step, state);
  const fault = 'fault' in worked ? worked.fault : undefined;
  if (fault && fault.code !== 'rounded') return fault;
  if (!step.remaining) return { code: 'no_left_list', message: 'It does not list the numbers left.' };
  const used = operandPlaces(step, state);
  const expected = [...state.filter((_, at) => !used.includes(at)), toFraction(result)];
  if (sameNumbers(step.remaining, expected)) return fault;
  const message = `The numbers left are ${expected.map((value) => value.toFraction()).join(' ')}.`;
  return { code: 'wrong_left', message };
}
