import { InputError, quote } from '../../errors.ts';
import { plainOperators } from '../operators.ts';
import { type Chain, MAX_STEPS, type Operation, type Operator } from './chain.ts';

const EXAMPLE = 'Start with 47, add 38, multiply by 2';
const MAX_DIGITS = 15;

const OPERATOR_WORDS: Record<string, Operator> = {
  '+': '+',
  add: '+',
  plus: '+',
  '-': '-',
  subtract: '-',
  minus: '-',
  away: '-',
  '*': '*',
  x: '*',
  multiply: '*',
  times: '*',
};
const FILLER =
  /^(?:start(?:ing)?|begin|with|at|take|then|and|next|now|finally|by|it|the|number|result|what|is|answer|do|you|get)$/;
// A comma between digits, with three after it, marks thousands; any other mark ends a clause.
const TOKEN = /\d{1,3}(?:,\d{3})+(?!\d)|\d+(?:\.\d+)?|(?<![\p{L}\d)])\.\d+|\p{L}+|\n|\S/gu;
const CLAUSE_END = /^[,;.:?!=\n]$/;

interface Token {
  text: string;
  /** Whether a clause or a bracket ended just before it, so that what came earlier is done first. */
  afterBreak: boolean;
}

function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  let [afterBreak, open] = [false, 0];
  // Brackets around a lone number, as in (-3), group nothing.
  const plain = plainOperators(text.toLowerCase()).replace(/(?<![\d)] ?)\( *(-?\d+) *\)/g, ' $1 ');
  for (const [word] of plain.matchAll(TOKEN)) {
    if (word === '(' && tokens.length > 0) {
      throw new InputError('Each step works on the result so far, so brackets may open only at the start.');
    }
    if (word === '(' || word === ')') open += word === '(' ? 1 : -1;
    if (open < 0) break;
    if (word === ')' || word === 'then' || CLAUSE_END.test(word)) afterBreak = true;
    else if (word !== '(' && !FILLER.test(word) && !(word === 'from' && tokens.length === 0)) {
      tokens.push({ text: word, afterBreak });
      afterBreak = false;
    }
  }
  if (open !== 0) throw new InputError('The brackets do not match.');
  return tokens;
}

function refuse(word: string, expected: string): never {
  if (/^(?:\/|divide.*)$/.test(word)) {
    throw new InputError('A chain can add, subtract and multiply, but not divide.');
  }
  throw new InputError(`Expected ${expected}, not ${quote(word)}. Write a chain such as "${EXAMPLE}".`);
}

function takeNumber(next: () => Token | undefined): bigint {
  const first = next();
  const negative = first?.text === '-';
  const token = negative ? next() : first;
  if (!token) throw new InputError('The chain ends where a number should follow.');
  const digits = token.text.replaceAll(',', '');
  if (!/^\d+$/.test(digits)) refuse(token.text, 'a whole number');
  if (digits.length > MAX_DIGITS) throw new InputError(`A number may have at most ${MAX_DIGITS} digits.`);
  return negative ? -BigInt(digits) : BigInt(digits);
}

/** Reads a chain in words, as `47, + 38, * 2`, or as `(47 + 38) * 2`. */
export function parseChain(text: string): Chain {
  const tokens = tokensOf(text);
  if (tokens.length === 0) throw new InputError(`The problem is empty. Type a chain such as "${EXAMPLE}".`);
  let position = 0;
  const next = (): Token | undefined => tokens[position++];
  const start = takeNumber(next);
  const operations: Operation[] = [];
  let openSum = false;
  for (let token = next(); token; token = next()) {
    const operator = Object.hasOwn(OPERATOR_WORDS, token.text) ? OPERATOR_WORDS[token.text] : undefined;
    if (!operator) refuse(token.text, 'add, subtract or multiply');
    if (operator === '*' && openSum && !token.afterBreak && token.text !== 'multiply') {
      throw new InputError(
        'A product straight after a sum can be read two ways. Use brackets or commas: (47 + 38) * 2, or 47 + 38, * 2.',
      );
    }
    openSum = operator !== '*';
    if (operations.push({ operator, operand: takeNumber(next) }) > MAX_STEPS) {
      throw new InputError(`A chain may have at most ${MAX_STEPS} steps.`);
    }
  }
  if (operations.length === 0) throw new InputError(`The chain has no step. Add one, as in "${EXAMPLE}".`);
  return { start, operations };
}
