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

/** What follows the last "Answer:", or else the last line that is not just a closing remark. */
function findAnswerText(lines: string[]): string {
  const labelled = textAfterAnswerLabel(lines);
  if (labelled !== undefined) return labelled;
  const last = lines.findLast((line) => !ANSWER_PHRASE.test(line) || /[-+*/]|frac/.test(line));
  return last?.split(ANSWER_PHRASE).at(-1) ?? '';
}

/** The expression that a reply gives as its answer, chosen by its form and never by its value. */
export function extractExpression(reply: string, target: number): string {
  const lines = withoutThinking(reply)
    .split(/\r\n?|\n/)
    .filter((line) => !/^\s*```\w*$/.test(line))
    .map((line) => plainOperators(line).trim())
    .filter(Boolean);
  let text = findAnswerText(lines);
  for (let depth = 0; depth < MAX_FRACTION_DEPTH; depth++) text = text.replace(FRACTION, '(($1) / ($2))');
  const sides = text
    .replace(/\\boxed\{([^{}]*)\}/, '$1')
    .split('=')
    // Stars at either end are Markdown; between numbers they would be a power, which is not allowed.
    .map((side) =>
      side
        .trim()
        .replace(/^\*\*|(?:\*\*)?\.$|\*\*$/g, '')
        .trim(),
    );
  const side = (sides[0] === String(target) ? sides[1] : undefined) ?? sides[0] ?? '';
  return side.replace(/[[{]/g, '(').replace(/[\]}]/g, ')');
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
