// The final answer that a reply states.
import type Fraction from 'fraction.js';
import { linesIn, withoutThinking } from '../reply-text.ts';
import { isGuess, isWordAnswer } from '../answer-label.ts';
import { statedNumbers, valueStated } from '../stated-numbers.ts';
import { plainMaths } from './numbers.ts';
import { answerInLastLine, answerInSentence, spelledNumber } from './sentence.ts';

/** Not a Markdown heading, "To find the answer:" or "I hope this answer is". */
const MARK =
  /####(?![ #*]{0,9}(?:\d+[.)] \**)?[a-z])|<answer>|(?<!\bthis |\bto (?:find|get) the )\banswer(?: to (?:the|this) \w+)?(?: is\b|(?:"|\*{0,2} ?):)|(?<=^[^a-z]{0,12}(?:final )?)answer(?=\*{0,2}$)|\\boxed(?=\{)/gi;
/** After "the answer is", these describe a number and give none: "even", "a multiple of 6". */
const DESCRIPTION =
  /^(?!.*\b(?:no|not|none|impossible|un(?:known|defined)|infinite|half|hundred|thousand|\w+illion)\b)[a-z][a-z ]*[.!]?$|^(?:an? )?(?:multiple|factor|divisible|based|rounded to \S+ \w|\w+ than)/;
/** A factorial or a list. */
const SEVERAL = /\d!|\d, \d/;
const FIRST_ITEM = /^(?:1[.)] \S|\**step 1\b)/i;
const CALCULATION = /[-+*/×÷x] ?\$?[\d.,]{1,30}[^=\n]{0,20}= ?\$?\d/;
const NAME =
  /^(?!So|Thus|Therefore|Hence|Then|Approx|About)\p{Lu}\p{Ll}+\**(?:[,;]|\.(?! ?\d)| \(| (?:with|who|because)\b)/u;
/** A model may go on to a problem of its own. */
const NEW_PROBLEM =
  /^\W{0,4}(?:(?:question|problem|q|user)(?: \d+)?\**:|(?!wait|but|hmm|so\b|now\b)\w.*\d.*\. (?:How|What) [^.]{1,200}\?$)/i;
const MARKS_READ_A_LINE = 3;

/** An answer that is stated outright. It has no value if it is not one number. */
interface Statement {
  /** Its first and last lines. */
  from: number;
  to: number;
  value?: Fraction;
}

interface Setting {
  /** Whether an earlier line has stated an answer. */
  followsAnswer: boolean;
  next?: string;
  /** Whether a line below the mark has a digit, and whether one below `next` has a calculation. */
  hasNumber: boolean;
  hasWorking: boolean;
}

/** What a mark says, if it says anything. */
function readMark(
  line: string,
  { 0: mark, index }: RegExpExecArray,
  { followsAnswer, ...later }: Setting,
  problem: string,
): { lines: number; value?: Fraction } | undefined {
  const lead = line.slice(Math.max(0, index - 80), index);
  const rest = line.slice(index + mark.length);
  const own = mark.startsWith('\\')
    ? (/^\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)/.exec(rest.slice(0, 600))?.[1] ?? '').replace(/^ ?- /, '-')
    : (rest.replace(/^(?:[\s:*$]|\\\[)+/, '').split(/<\/answer>/i, 1)[0] ?? '');
  if (isGuess(lead, own)) return undefined;
  if (mark.startsWith('\\') && SEVERAL.test(own)) return { lines: 1 };
  const text = own || (later.next ?? '');
  // "Answer:" may head the working.
  const headsWorking = later.hasWorking && !/final $/i.test(lead) && /\p{L} \p{L}|=/u.test(text);
  if (own === '' && (FIRST_ITEM.test(text) || headsWorking)) return undefined;
  const isRemark = followsAnswer && / is$/i.test(mark) && rest.startsWith(' ') && DESCRIPTION.test(own);
  if (isRemark && !spelledNumber(own)) return undefined;
  const lines = own === '' ? 2 : 1;
  const numbers = statedNumbers(plainMaths(text));
  if (/ is$/i.test(mark) && /^not\b/i.test(text) && numbers.length < 2) return undefined;
  if (/ is$/i.test(mark) && own !== '' && NAME.test(own)) return { lines, value: spelledNumber(own) };
  if (numbers.length > 0) return { lines, value: answerInSentence(text, problem) };
  const value = spelledNumber(plainMaths(text));
  const mostWords = own === '' || later.hasNumber ? undefined : Infinity;
  // "The answer is the total" explains an answer, and "Answer: Multiply them" opens the working.
  const explains =
    (/^(?:the|an?|in) /.test(text) && (later.hasNumber || !rest.startsWith(':'))) ||
    (later.hasNumber && mark.endsWith(':') && text.includes(' '));
  return value || (isWordAnswer(text, mostWords) && !explains) ? { lines, value } : undefined;
}

/** The last in each line, up to any new problem. */
function statementsIn(lines: readonly string[], problem: string): Statement[] {
  const lastNumber = lines.findLastIndex((line) => /\d/.test(line));
  const lastCalculation = lines.findLastIndex((line) => CALCULATION.test(line));
  const statements: Statement[] = [];
  for (const [at, line] of lines.entries()) {
    if (statements.length > 0 && NEW_PROBLEM.test(line.slice(0, 600))) break;
    const setting = {
      followsAnswer: statements.length > 0,
      next: lines[at + 1],
      hasNumber: lastNumber > at,
      hasWorking: lastCalculation > at + 1,
    };
    for (const mark of [...line.matchAll(MARK)].slice(-MARKS_READ_A_LINE).reverse()) {
      const read = readMark(line, mark, setting, problem);
      if (!read) continue;
      statements.push({ from: at, to: at + read.lines - 1, value: read.value });
      break;
    }
  }
  return statements;
}

const linesOf = (reply: string): string[] =>
  linesIn(withoutThinking(reply)).filter((line) => /[\p{L}\p{N}]/u.test(line));

/** The number after the last "The answer is", "Answer:", "####" or "\boxed", on its line or the next. */
export const markedAnswer = (reply: string, problem = ''): Fraction | undefined =>
  statementsIn(linesOf(reply), problem).at(-1)?.value;

/** The `problem` tells the answer from the numbers that a closing sentence only repeats. */
export function finalAnswer(reply: string, problem = ''): Fraction | undefined {
  const lines = linesOf(reply);
  const last = statementsIn(lines, problem).at(-1);
  return last ? last.value : answerInLastLine(lines.findLast((line) => /\p{N}/u.test(line)) ?? '', problem);
}

/** The lines up to the final answer, without the guesses that it overturns or that come before any working. */
export function stepsIn(reply: string, problem: string): string[] {
  const lines = linesOf(reply);
  const statements = statementsIn(lines, problem);
  const last = statements.at(-1);
  if (!last) return lines;
  const lastOther = statements.findLastIndex(
    ({ from, value }) => from === 0 || !value || !last.value?.equals(value),
  );
  const final = statements[lastOther + 1] ?? last;
  const guesses = new Set(statements.map(({ from }) => from).filter((at) => at < final.from));
  return lines.slice(0, final.to + 1).filter((_, at) => !guesses.has(at));
}

/** Undefined unless the reference is one number, or working that marks one as its answer. */
export function referenceNumber(reference: string): Fraction | undefined {
  const [only, ...others] = statedNumbers(plainMaths(reference));
  return markedAnswer(reference) ?? (only && others.length === 0 ? valueStated(only) : undefined);
}

/** Whether working has ended in the line that the prompts ask for. */
export function endsInAnswer(reply: string): boolean {
  const [last = '', ...working] = linesOf(reply).reverse();
  return (
    last.startsWith('The answer is: ') &&
    markedAnswer(last) !== undefined &&
    working.some((line) => CALCULATION.test(line))
  );
}
