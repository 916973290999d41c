import type Fraction from 'fraction.js';

export const OPERATORS = ['+', '-', '*', '/'] as const;
export type Operator = (typeof OPERATORS)[number];

export function isOperator(text: string): text is Operator {
  return OPERATORS.some((operator) => operator === text);
}

/** Undefined for a division by zero. */
export function calculate(left: Fraction, operator: Operator, right: Fraction): Fraction | undefined {
  if (operator === '/') return right.equals(0) ? undefined : left.div(right);
  if (operator === '*') return left.mul(right);
  return operator === '+' ? left.add(right) : left.sub(right);
}

/** Rewrites the Unicode and LaTeX signs for times, divided by and minus. */
export const plainSigns = (text: string, division = '/'): string =>
  text
    .replace(/\\times|\\cdot|[×·∗]/g, '*')
    .replace(/\\div|÷/g, division)
    .replace(/[−–]/g, '-');

/** For text that holds only a calculation, where an x between numbers must mean times. */
export const plainOperators = (text: string): string =>
  plainSigns(text)
    .replace(/(?<=[\d)\]] ?)x(?= ?[\d([])/g, '*')
    .replace(/\\(?:left|right)(?=[()[\]])|\\[()[\]]|[$`]/g, '');
