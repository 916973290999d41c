// Reads the steps and answers that models write.
import { ANSWER_PHRASE, isAnswerLine, isWordAnswer, textAfterAnswerLabel } from '../answer-label.ts';
import { plainOperators } from '../operators.ts';
import { linesIn, withoutThinking } from '../reply-text.ts';
import { statedNumbers, valueStated } from '../stated-numbers.ts';
import type { Operator } from './chain.ts';

export interface WrittenStep {
  /** Missing where the line gives its result alone. */
  sum?: { left: bigint; operator: Operator; right: bigint };
  result: bigint;
  /** See `wrongApproachMark`. */
  cap?: number;
}

const MAX_LINE_LENGTH = 5000;
const NUMBER = String.raw`\(?(-?\d+)\)?`;
const ENDS = String.raw`(?:\.0+)?(?!\d|[./]\d| ?[-+*/=] ?\(?-?\d)`;
const SUM = new RegExp(String.raw`(?<![\d.])${NUMBER} ?([-+*]) ?${NUMBER} ?= ?${NUMBER}${ENDS}`);
const RESULT = new RegExp(String.raw`^(?:= ?)?(-?\d+)(?:\.0*)?$`);
const CALCULATION = /\d\)? ?[-+*] ?\(?-?\d/;
/** A sentence with one number in bold, which is its answer. */
const STRESSED = /^[^*=]*\*\*(-?\d[\d,]*)\*\*[^*=]*$/;
const MARK = / \[wrong approach: (\d{1,3}) steps? of use\]$/;

/**
 * The simulated model's wrong-approach variant ends a first step, or a direct answer, with this. An
 * attempt so marked never passes, and is credited with at most `cap` right steps.
 */
export function wrongApproachMark(cap: number | undefined): string {
  return cap === undefined ? '' : ` [wrong approach: ${cap} step${cap === 1 ? '' : 's'} of use]`;
}

function tidy(line: string): { text: string; cap?: number } {
  const cap = MARK.exec(line)?.[1];
  const text = plainOperators(line.replace(MARK, ''))
    .replace(/\*\*|\\boxed|[{}]/g, '')
    .replace(/(?<=\d),(?=\d{3}(?!\d))/g, '')
    .replace(/\s+/g, ' ')
    .trim();
  return { text, cap: cap === undefined ? undefined : Number(cap) };
}

export function parseStep(line: string): WrittenStep | undefined {
  if (line.length > MAX_LINE_LENGTH) return undefined;
  const { text, cap } = tidy(line);
  const [, left, operator, right, result] = SUM.exec(text) ?? [];
  if (left && right && result) {
    return {
      sum: { left: BigInt(left), operator: operator as Operator, right: BigInt(right) },
      result: BigInt(result),
      cap,
    };
  }
  const alone = RESULT.exec(text)?.[1];
  return alone === undefined ? undefined : { result: BigInt(alone), cap };
}

/** The lines that hold a calculation or a bare result. With none, the first line, so that it shows as rejected. */
export function readSteps(reply: string): string[] {
  const lines = linesIn(reply).filter((line) => !isAnswerLine(line));
  // Models often repeat the start, as `47` or `Start = 47`, before their first sum.
  const firstSum = lines.findIndex((line) => parseStep(line)?.sum);
  const sums = lines.filter(
    (line, index) =>
      (line.includes('=') || parseStep(line)) &&
      (index >= firstSum || CALCULATION.test(plainOperators(line))),
  );
  return sums.length > 0 ? sums : lines.slice(0, 1);
}

/** The text after the last "Answer:" or "answer is". A label that heads the working is no such thing. */
function statedAnswer(lines: string[]): string | undefined {
  const at = lines.findLastIndex(isAnswerLine);
  const [line = '', ...later] = at < 0 ? [] : lines.slice(at);
  const stated = textAfterAnswerLabel([line, ...later]) ?? line.split(ANSWER_PHRASE).at(-1) ?? '';
  const standsAlone = line.includes(stated) && !parseStep(stated)?.sum;
  const headsWorking = !standsAlone && later.slice(1).some((next) => parseStep(next)?.sum);
  return (/\d/.test(stated) || isWordAnswer(stated)) && !headsWorking ? stated : undefined;
}

/** The stated answer, or else the reply's last number. Undefined unless it is one whole number. */
export function readFinalNumber(
  reply: string,
): { value: bigint; labelled: boolean; cap?: number } | undefined {
  const lines = withoutThinking(reply)
    .split(/\r\n?|\n/)
    .filter((line) => line.trim() !== '');
  const labelled = statedAnswer(lines);
  const line = labelled?.replace(STRESSED, '$1') ?? lines.findLast((candidate) => /\d/.test(candidate)) ?? '';
  if (line.length > MAX_LINE_LENGTH) return undefined;
  const { text, cap } = tidy(line.trimEnd());
  const result = text.split('=').at(-1) ?? '';
  if (CALCULATION.test(result)) return undefined;
  const number = statedNumbers(result).at(labelled === undefined ? -1 : 0);
  const value = number && valueStated(number);
  return value?.d === 1n ? { value: value.s * value.n, labelled: labelled !== undefined, cap } : undefined;
}
