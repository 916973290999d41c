// The counts and literal strings that an English description mentions. Pieces are made of these and of the examples.
import type { RegexProblem } from '../problem.ts';

export interface Count {
  min: number;
  max: number;
}

export interface Mentions {
  counts: Count[];
  literals: string[];
  saysOptional: boolean;
  saysList: boolean;
}

const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
/** Earlier phrases take their numbers from later ones. */
const PHRASES: [phrase: RegExp, count: (first: number, second: number) => Count][] = [
  [/\b(\d\d?) ?(?:-|to|or|and|through) ?(\d\d?)\b/g, (min, max) => ({ min, max })],
  [
    /(?:up ?to|at ?most|maximum|or equal to|(?:no|not) \w+ than)\D{0,12}(\d\d?)\b|\b(\d\d?)\D{0,12} or (?:less|fewer)/g,
    (max) => ({ min: 1, max }),
  ],
  [
    /(?:at ?least|minimum)\D{0,12}(\d\d?)\b|\b(\d\d?)(?:\D{0,12} or more|\+)/g,
    (min) => ({ min, max: Infinity }),
  ],
  [/(?:less|fewer|shorter) than (\d\d?)\b/g, (limit) => ({ min: 1, max: limit - 1 })],
  [/(?:more|greater|longer) than (\d\d?)\b/g, (limit) => ({ min: limit + 1, max: Infinity })],
  [/\b(\d\d?)\b/g, (count) => ({ min: count, max: count })],
];
const QUOTED = /["“]([^"“”]{1,20})["”]|(?<!\w)['‘]([^'‘’]{1,20})['’](?!\w)/g;
/** Unquoted, a string is told from a word by its digits, symbols, inner capitals or lack of vowels. */
const NO_WORD = /^[^aAI]$|^[^aeiouy]+$|[^A-Za-z-]|.[A-Z]/;
/** Prose has such marks too, as in "version:", "doesn't", "URL", "5-10" and "2+". */
const LIKE_A_WORD = /^(?=.*[aeiouy])[a-z]{2}[a-z'’/-]*[:;!?]?$|^\d+(?:-\d+|\+)$/i;
const ARTICLE = /(?:^|[.!?] +)A (?=[a-z\d])/g;
/** These bound the number of choices, whatever the description's length. */
const MAX_COUNTS = 12;
const MAX_LITERALS = 24;
const MAX_ODD_WORDS = 200;

function countsIn(description: string): Count[] {
  let text = description
    .replace(QUOTED, '…')
    .toLowerCase()
    .replace(/\b(?:greater|more|longer) than or equal to/g, 'at least')
    .replace(/[a-z]+/g, (word) => (NUMBER_WORDS.includes(word) ? String(NUMBER_WORDS.indexOf(word)) : word));
  const counts = new Map<string, Count>();
  for (const [phrase, toCount] of PHRASES) {
    for (const [, ...numbers] of text.matchAll(phrase)) {
      const [first = 0, second = 0] = numbers.filter(Boolean).map(Number);
      const { min, max } = toCount(first, second);
      if (max >= Math.max(1, min)) counts.set(`${min},${max}`, { min: Math.max(1, min), max });
    }
    text = text.replace(phrase, '…');
  }
  return [...counts.values()].slice(0, MAX_COUNTS);
}

export function mentionsIn({ description, match, reject }: RegexProblem): Mentions {
  const examples = [...match, ...reject].join('\n');
  const quoted = [...description.matchAll(QUOTED)].map(([, double, single]) => double ?? single ?? '');
  const words = description
    .replace(QUOTED, ' ')
    .replace(ARTICLE, ' ')
    .split(/[\s(),.…]+/);
  const bare = [...new Set(words)]
    .filter((word) => word.length <= 20 && NO_WORD.test(word))
    .slice(0, MAX_ODD_WORDS)
    .filter((word) => !LIKE_A_WORD.test(word) || examples.includes(word));
  return {
    counts: countsIn(description),
    literals: [...new Set([...quoted, ...bare])].slice(0, MAX_LITERALS),
    saysOptional: /option|may or may not/i.test(description),
    saysList: /sep[ae]rat|delimit|divid|\blist\b|between them/i.test(description),
  };
}
