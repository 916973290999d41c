// Finds the calculations in a line of prose, and works them out exactly.
import Fraction from 'fraction.js';
import { parseExpression } from '../expression.ts';
import { NUMBER } from './numbers.ts';

export interface Calculation {
  /** Numbers, operators and brackets alone. */
  expression: string;
  /** The result as written. */
  result: string;
  /** Where the result stands in the line. */
  at: number;
}

const TOKEN = new RegExp(String.raw`${NUMBER.source}|[\p{L}']+(?:[-/][\p{L}]+)*|\S`, 'gu');
const RESULT = new RegExp(String.raw`^(\s*)(-?${NUMBER.source}(?:/\d{1,30})?)(.{0,40})`);
/** What follows makes the number a part of something else: a sum, a time, a percentage, a mixed number. */
const NOT_A_RESULT =
  /^(?:[\p{L}\p{N}:^(]| ?%|(?: \p{L}+){0,3} ?(?:[-+*/^]|\b(?:x|times|plus|minus|divided by)) ?[\d(]| ?[-+*/^(] ?\p{L}\b| \d| (?:with a )?(?:remainder|r)\b| (?:percent|thousand|million|billion|cents?|dozen)\b)/iu;
/** Words that do arithmetic, or start a clause, and so are no unit. */
const NOT_A_UNIT =
  /^(?:\p{L}|and|or|is|are|was|so|then|times|plus|minus|by|to|than|percent|thousand|million|billion|half|twice|squared|am|pm)$/iu;
/** A sum of two of these may convert between them. */
const MEASURE =
  /^(second|minute|hour|day|week|month|year|cent|dollar|inch|f(?:oo|ee)t|yard|mile|ounce|pound|gram|kg|cm|met(?:er|re)|km|ml|lit(?:er|re)|dozen)/i;
const CONVERSION_FACTORS = [3, 7, 12, 16, 24, 36, 60, 100, 1000, 3600];
/** After these, what was read is only the end of a longer expression. */
const CONTINUES = /^(?:[)^%√ex]|of|times|plus|minus|by|than|twice|double|triple|sqrt)$/i;
/** In "Day 2 - 3 + 4", the first number and the dash may be a heading. */
const HEADING = /^(?:step|day|week|month|year|part)$/i;
const MAX_UNIT_WORDS = 4;

const isNumber = (token = ''): boolean => /^\.?\d/.test(token);
const isWord = (token = ''): boolean => /^\p{L}/u.test(token);
const isOperator = (token = ''): boolean => /^[-+*/]$/.test(token);

/** Reads back from an equals sign for as long as the text is one expression, skipping units. */
function expressionBefore(text: string): string | undefined {
  const plain = text
    .replace(/ \([\p{L} ']{2,40}\)/gu, '')
    .replace(/(\d%|\d\/\d+\)?) of (?=[\d(])/g, '$1 * ')
    .replace(/\/ (\d+\/\d+)(?![\d.])/g, '/ ($1)');
  // "* 100%" turns a share into a percentage, whose sign may then be left out.
  if (/\* ?100 ?%\s*$/.test(plain)) return undefined;
  const tokens = plain.match(TOKEN) ?? [];
  const parts: string[] = [];
  const measures = new Set<string>();
  let depth = 0;
  for (;;) {
    for (let words = 0; isWord(tokens.at(-1)); words++) {
      const word = tokens.pop() ?? '';
      if (words === MAX_UNIT_WORDS || NOT_A_UNIT.test(word)) return undefined;
      const measure = MEASURE.exec(word)?.[1];
      if (measure) measures.add(measure.toLowerCase());
    }
    for (; tokens.at(-1) === ')'; depth++) parts.unshift(tokens.pop() ?? '');
    const percent = tokens.at(-1) === '%' && tokens.pop();
    const number = tokens.pop();
    // "80 + 10%" means a tenth of 80 as often as not.
    if (!isNumber(number) || (percent && /^[-+]$/.test(tokens.at(-1) ?? ''))) return undefined;
    parts.unshift(percent ? `(${number}/100)` : (number ?? ''));
    for (; depth > 0 && tokens.at(-1) === '('; depth--) parts.unshift(tokens.pop() ?? '');
    // A dash that opens a line is a bullet, unless it touches the number.
    if (tokens.length === 1 && /^\s*[-*] /.test(plain)) tokens.pop();
    if (!isOperator(tokens.at(-1))) break;
    parts.unshift(tokens.pop() ?? '');
    if (parts[0] === '-' && (tokens.length === 0 || /^[=:,]$/.test(tokens.at(-1) ?? ''))) break;
  }
  const before = tokens.at(-1) ?? '';
  const continues =
    isNumber(before) ||
    CONTINUES.test(before) ||
    (HEADING.test(before) && parts[1] === '-') ||
    (before === ',' && /\d,\d/.test(plain)) ||
    (before === ':' && /\d:\d/.test(plain));
  const converts = measures.size > 1 && parts.some((part) => part === '+' || part === '-');
  const isSum = parts.slice(1).some(isOperator);
  return depth === 0 && isSum && !continues && !converts ? parts.join(' ') : undefined;
}

/** As in "30 minutes + 90 minutes = 2 hours": a measure is named, and the result is out by just such a factor. */
function changesUnit(text: string, expression: string, result: string): boolean {
  if (!text.match(/\p{L}+/gu)?.some((word) => MEASURE.test(word))) return false;
  const [value, stated] = [valueOf(expression), valueOf(result)];
  if (!value || !stated || agrees(value, result)) return false;
  return CONVERSION_FACTORS.some(
    (factor) => value.mul(factor).equals(stated) || stated.mul(factor).equals(value),
  );
}

/** Those that can be read beyond doubt. Algebra, times of day and sums that convert units are passed over. */
export function calculationsIn(plainLine: string, most = Infinity): Calculation[] {
  return [...plainLine.matchAll(/(?<![<>!=])=(?!=)/g)].slice(0, most).flatMap(({ index }) => {
    const [, space = '', result, after = ''] = RESULT.exec(plainLine.slice(index + 1, index + 120)) ?? [];
    if (result === undefined) return [];
    const before = plainLine.slice(Math.max(0, index - 400), index);
    const expression = expressionBefore(before);
    if (expression === undefined || NOT_A_RESULT.test(after) || /\/0+$/.test(result)) return [];
    // Only words that follow a number can be its unit.
    const units = `${before} ${result}${after}`.match(/\d \p{L}+/gu)?.join(' ') ?? '';
    return changesUnit(units, expression, result)
      ? []
      : [{ expression, result, at: index + 1 + space.length }];
  });
}

export function valueOf(expression: string): Fraction | undefined {
  const parsed = parseExpression(expression);
  return 'fault' in parsed ? undefined : parsed.value;
}

/** A result may be rounded or cut at its last written digit, as 3.33 or 3 is for 10 / 3. */
export function agrees(value: Fraction, written: string): boolean {
  const stated = valueOf(written);
  if (!stated || written.includes('/')) return stated?.equals(value) ?? false;
  const decimals = written.split('.')[1]?.length ?? 0;
  return value.sub(stated).abs().lt(new Fraction(10).pow(-decimals));
}
