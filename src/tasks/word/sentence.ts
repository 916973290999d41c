// Which of a sentence's numbers is its answer.
import Fraction from 'fraction.js';
import { type StatedNumber, statedNumbers, valueStated } from '../stated-numbers.ts';
import { plainMaths } from './numbers.ts';

const CLAUSE_END = /[.;] |, |\b(?:because|since|which|as|after|for|in|out of)\b| \((?!\d+\/\d+\))/;
/** "After 3 days, she has 18" and "not 5, but 18" open with a number that is not the answer. */
const OPENING = /^,? ?(?:in|after|for|over|on|with|not) (?:the )?$/i;
const PREPOSITION = /\b(?:in|for|after|over|across|among|per|within|during|out of|all) $/i;
/** "3 and 4" and "(3, 4)" are no one number. */
const LIST_END = /^(?: and|,) -?\d[\d.]*(?:\)?\.?$|, \d)/;
/** "0.5 or 50%" and "84 to 2 decimal places" are. */
const NO_RIVAL = /^(?:%| (?:dozen|decimal|significant|d\.?p|s\.?f)\b)/;
const BOLD = /\*\*(?=\S)([^*]{1,80})(?<=\S)\*\*/g;
const UNITS =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const SPELLED = new RegExp(
  String.raw`^(?:(?:[a-z]+ ){1,3}(?:has|have|is|are|needs?|gets?) (?!one))?(?:(${TENS.join('|')})\b[- ]?)?(${UNITS.join('|')})?(?: ?\b(?!hundred|thousand|\w*illion|dozen|half|halves|third|quarter|\w+ths?\b(?<!months?))[a-z]+)?[.!]?$`,
);

const numbersOf = (text: string): StatedNumber[] => statedNumbers(plainMaths(text));

/** A number under a hundred in words, perhaps with a unit, and alone or as in "she has six". */
export function spelledNumber(text: string): Fraction | undefined {
  const [, tens, units] = SPELLED.exec(text.trim().toLowerCase()) ?? [];
  if (!tens && !units) return undefined;
  return new Fraction((tens ? 10 * (TENS.indexOf(tens) + 2) : 0) + (units ? UNITS.indexOf(units) : 0));
}

/** The one number in bold, if there is just one. */
function stressedIn(text: string): StatedNumber | undefined {
  const spans = [...text.matchAll(BOLD)].map(([, span = '']) => span);
  const [only, ...others] = spans.filter((span) => !/^step\b|:$/i.test(span)).flatMap(numbersOf);
  return others.length === 0 ? only : undefined;
}

/** Without those that only set the scene, as "in the 6 crates" does, unless there are no others. */
function withoutCircumstances(numbers: StatedNumber[], problem: string): StatedNumber[] {
  if (numbers.length < 2) return numbers;
  const given = new Set(numbersOf(problem).map(({ written }) => written));
  const others = numbers.filter(
    ({ written, before }) => !/\bthe $/i.test(before) && !(PREPOSITION.test(before) && given.has(written)),
  );
  return others.length > 0 ? others : numbers;
}

/** For what follows a mark. In "3 + 4 = 7 apples" it is the result, and in "7 apples in 2 days" the first number. */
export function answerInSentence(text: string, problem: string): Fraction | undefined {
  const all = numbersOf(text);
  const opensWithNumber = /^(?:the |\P{L}*)$/u.test(all[0]?.before ?? '');
  if (/^\p{Lu}\p{Ll}/u.test(text) && text.includes('=') && !/\b(?:because|since|as)\b|\(.{0,40}=/.test(text))
    return answerInLastLine(text, problem);
  const stressed = opensWithNumber || text.includes('=') ? undefined : stressedIn(text);
  if (stressed) return valueStated(stressed);
  const numbers = all.length > 1 && OPENING.test(all[0]?.before ?? '') ? all.slice(1) : all;
  const [first] = opensWithNumber ? all : withoutCircumstances(numbers, problem);
  if (!first) return undefined;
  const [clause = ''] = first.after.split(CLAUSE_END, 1);
  const [result] = clause.includes('=') ? statedNumbers(clause.slice(clause.lastIndexOf('=') + 1)) : [];
  if (result) return valueStated(result);
  // "3 or 4" is no answer, but "0.5 or 1/2" is.
  const [value, [rival]] = [valueStated(first), /^ (?:or|to) -?\d/.test(clause) ? statedNumbers(clause) : []];
  if (LIST_END.test(first.after)) return undefined;
  const isOpen = rival && !NO_RIVAL.test(rival.after) && !valueStated(rival)?.equals(value ?? 0);
  return isOpen ? undefined : value;
}

/** For a reply with no mark: the result of the line's calculation, or its number in bold, or else its last. */
export function answerInLastLine(line: string, problem: string): Fraction | undefined {
  const plain = plainMaths(line);
  const [result] = plain.includes('=') ? statedNumbers(plain.slice(plain.lastIndexOf('=') + 1)) : [];
  const number = result ?? stressedIn(line) ?? withoutCircumstances(statedNumbers(plain), problem).at(-1);
  return number && valueStated(number);
}
