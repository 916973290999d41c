// The final answer that a reply states.
import type Fraction from 'fraction.js';
import { withoutThinking } from '../reply-text.ts';
import { numbersIn, plainMaths } from './numbers.ts';

/** Not a Markdown heading, "To find the answer:" or "I hope this answer is". */
const MARK =
  /####(?![ #*]{0,9}(?:\d+[.)] \**)?[a-z])|<answer>|(?<!\bthis |\bto (?:find|get) the )\banswer(?: to (?:the|this) \w+)?(?: is|\*{0,2} ?:)|\\boxed(?=\{)/gi;
const CLAUSE_END = /[.;] |, |\b(?:because|since|which|as|after|for|in|out of)\b| \((?!\d+\/\d+\))/;
/** "After 3 days, she has 18" and "not 5, but 18" open with a number that is not the answer. */
const OPENING = /^,? ?(?:in|after|for|over|on|with|not) (?:the )?[\d./]{1,30}(?![\d./])(?=\D{1,80}\d)/i;
const FIRST_ITEM = /^(?:1[.)] \S|step 1\b)/i;

/** In "3 + 4 = 7 apples" it is the result, and in "7 apples in 2 days" the first number. */
function numberStated(text: string): Fraction | undefined {
  const plain = plainMaths(text)
    .replace(OPENING, '')
    .replace(/(?<=\d) \/ (?=\d)/g, '/');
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
    // "Answer:" may head the working.
    if (/^[ :*]*\r?\n/.test(reply.slice(index + mark.length)) && FIRST_ITEM.test(rest)) continue;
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
