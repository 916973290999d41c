// The final answer that a reply states.
import type Fraction from 'fraction.js';
import { withoutThinking } from '../reply-text.ts';
import { numbersIn, plainMaths } from './numbers.ts';

const MARK = /####|\banswer(?: to (?:the|this) \w+)?(?: is|\*{0,2} ?:)|\\boxed(?=\{)/gi;
const CLAUSE_END = /[.;] |, |\b(?:because|since|which|as|after|for|in|out of)\b| \((?!\d+\/\d+\))/;

/** In "3 + 4 = 7 apples" it is the result, and in "7 apples in 2 days" the first number. */
function numberStated(text: string): Fraction | undefined {
  const plain = plainMaths(text);
  const start = Math.max(0, plain.search(/\d/));
  const length = plain.slice(start).search(CLAUSE_END);
  const clause = length < 0 ? plain : plain.slice(0, start + length);
  return numbersIn(clause.split('=').at(-1) ?? '')[0] ?? numbersIn(clause)[0];
}

/** The number after the last "The answer is", "Answer:", "####" or "\boxed", on its line or the next. */
export function markedAnswer(reply: string): Fraction | undefined {
  const marks = [...reply.matchAll(MARK)].slice(-3).reverse();
  for (const { index, 0: mark } of marks) {
    const rest = reply.slice(index + mark.length).replace(/^(?:[\s:*$]|\\\[)+/, '');
    const found = mark.startsWith('\\')
      ? numberStated(/^\{((?:[^{}]|\{[^{}]*\}){0,200})/.exec(rest)?.[1] ?? '')
      : numberStated(rest.split('\n', 1)[0] ?? '');
    if (found) return found;
  }
  return undefined;
}

/** With no mark, a result on the last line that has a number, or else that line's last number. */
export function finalAnswer(reply: string): Fraction | undefined {
  const text = withoutThinking(reply);
  const marked = markedAnswer(text);
  if (marked) return marked;
  const line = plainMaths(text.split('\n').findLast((candidate) => /\d/.test(candidate)) ?? '');
  const result = line.includes('=') ? numbersIn(line.split('=').at(-1) ?? '')[0] : undefined;
  return result ?? numbersIn(line).at(-1);
}
