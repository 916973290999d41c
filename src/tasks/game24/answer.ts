import Fraction from 'fraction.js';
import type { Check } from '../../search/events.ts';
import { ANSWER_PHRASE, textAfterAnswerLabel } from '../answer-label.ts';
import { plainOperators } from '../operators.ts';
import { withoutThinking } from '../reply-text.ts';
import { parseExpression } from '../expression.ts';
import { sameNumbers } from './step.ts';

const FRACTION = /\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}/g;
// Six numbers have five divisions at most.
const MAX_FRACTION_DEPTH = 5;
const WITHDRAWAL = /\b(?:no|not|none|wrong|incorrect|impossible|cannot|sorry|wait)\b|n['’]t\b/i;

/** A bare result or a last step is no attempt at the expression. */
export const fewestNumbers = (count: number): number => Math.min(3, count);

/** What follows the last "Answer:", or else the last line that does not just repeat the target. */
function findAnswerText(lines: string[], fewest: number): string {
  const restated = lines.findLastIndex((line) => ANSWER_PHRASE.test(line) && inProse(line, fewest));
  const labelled = textAfterAnswerLabel(lines.slice(Math.max(0, restated)));
  if (labelled !== undefined) return labelled;
  const last =
    lines[restated] ?? lines.findLast((line) => !ANSWER_PHRASE.test(line) || /[-+*/]|frac/.test(line));
  return last?.split(ANSWER_PHRASE).at(-1) ?? '';
}

function withoutLatex(text: string): string {
  let plain = text;
  for (let depth = 0; depth < MAX_FRACTION_DEPTH; depth++) plain = plain.replace(FRACTION, '(($1) / ($2))');
  return plain
    .replace(/\\boxed\{([^{}]*)\}/, '$1')
    .replace(/[[{]/g, '(')
    .replace(/[\]}]/g, ')');
}

function isWhole(text: string, fewest: number): boolean {
  const expression = parseExpression(text);
  return 'numbers' in expression && expression.numbers.length >= fewest;
}

/** An expression that stands between words, as in "So (13 - 9) * (10 - 4) works." */
function inProse(line: string, fewest: number): string | undefined {
  const text = withoutLatex(line).replace(/(?<![\d)] ?)\*\*|\*\*(?! ?[\d(])/g, '');
  return text
    .split(/[=:,;"]|\.(?!\d)|!$|(?<![\d)\p{L}\\])\p{L}[\p{L}'’]*(?![\d(])/u)
    .map((part) => part.trim())
    .find((part) => isWhole(part, fewest));
}

/** The line that a label leads up to, or else the last with an expression, unless a remark takes it back. */
function lineBesideRemarks(lines: string[], fewest: number): string {
  const labelled = textAfterAnswerLabel(lines) !== undefined;
  const from = labelled ? lines.findLastIndex((line) => textAfterAnswerLabel([line]) !== undefined) : 0;
  const later = lines.slice(from);
  const hasExpression = (line: string): boolean => inProse(line, fewest) !== undefined;
  const at = labelled ? later.findIndex(hasExpression) : later.findLastIndex(hasExpression);
  const remarks = labelled ? later.slice(0, at) : later.slice(at + 1);
  return remarks.some((line) => WITHDRAWAL.test(line)) ? '' : (later[at] ?? '');
}

/** The expression that a reply gives as its answer, chosen by its form and never by its value. */
export function extractExpression(reply: string, target: number, count: number): string {
  const fewest = fewestNumbers(count);
  const lines = withoutThinking(reply)
    .split(/\r\n?|\n/)
    .filter((line) => !/^\s*```\w*$/.test(line))
    .map((line) => plainOperators(line).trim())
    .filter(Boolean);
  const sides = withoutLatex(findAnswerText(lines, fewest))
    .split('=', 2)
    // Stars at either end are Markdown; between numbers they would be a power, which is not allowed.
    .map((side) =>
      side
        .trim()
        .replace(/^\*\*|(?:\*\*)?\.$|\*\*$/g, '')
        .trim(),
    );
  const side = (sides[0] === String(target) ? sides[1] : undefined) ?? sides[0] ?? '';
  return isWhole(side, fewest) ? side : (inProse(lineBesideRemarks(lines, fewest), fewest) ?? side);
}

/** The puzzle's whole rule: each number once, and exactly the target. */
export function checkExpression(puzzle: readonly number[], target: number, text: string): Check {
  const fail = (feedback: string): Check => ({ status: 'fail', score: 0, feedback });
  const expression = parseExpression(text);
  if ('fault' in expression) return fail(expression.fault);
  const { value, numbers } = expression;
  const given = puzzle.map((number) => new Fraction(number));
  if (!sameNumbers(numbers, given)) {
    const used = numbers.toSorted((a, b) => a.compare(b)).join(' ');
    return fail(`It uses ${used}, but must use each of ${puzzle.join(' ')} once.`);
  }
  if (!value) return fail('It divides by zero.');
  return value.equals(target)
    ? { status: 'pass', score: 1 }
    : fail(`It makes ${value.toFraction()}, not ${target}.`);
}
