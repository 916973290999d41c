// The numbers in a statement of an answer. Each is read whole or not at all, so `3:45` is never 3.
import Fraction from 'fraction.js';
import { parseExpression } from './expression.ts';

export interface StatedNumber {
  written: string;
  /** The text on either side. */
  before: string;
  after: string;
}

const SCALES: Record<string, number> = {
  ...{ hundred: 2, thousand: 3, lakh: 5, million: 6, crore: 7, billion: 9, trillion: 12 },
  ...{ k: 3, K: 3, M: 6, mil: 6, B: 9, bn: 9 },
};
const SCALE = String.raw`(?:[ -]{1,2}(?:[hH]undred|[tT]housand|[lL]akh|[cC]rore|(?:[mMbB]|[tT]r)illion|[MB]ILLION|mil(?!\w)|bn)s?|[kKMB]|bn)\b`;
const DECIMAL = String.raw`(?:\d+(?:\.\d+)?|(?<![\p{L}.])\.\d+)`;
const TERM = String.raw`${DECIMAL}(?:[eE][-+]?\d+)?(?:\^-?\d+(?!\.?\d))?`;
const LARGE_UNIT =
  '(?:hours?|hrs?|h|minutes?|mins?|feet|foot|ft|dollars?|pounds?|lbs?|years?|weeks?|days?|kg|km|m)';
const SMALL_UNIT =
  '(?:min|sec|inch|in(?! \\w)|cents?|ounces?|oz|months?|days?|hours?|g|cm|m)(?:utes?|onds?|es|s)?';
/** What makes two numbers one: an operator, which is worked out, or else a form that has no one value. */
const JOINT = [
  String.raw`(?: ?[-+*/^] ?|[:,. '’h](?=\d)|\.?(?=\())`,
  String.raw`(?: \p{L}{1,20}){1,2} [+*] `,
  '[a-z] ?[-+] ?',
  String.raw` ?${LARGE_UNIT}(?: and)? (?=\d{1,3} ?${SMALL_UNIT}\b)`,
].join('|');
const PART = String.raw`[-(]{0,8}${TERM}\){0,8}(?:${SCALE}){0,3}`;
const RUN = new RegExp(
  String.raw`(?:(?<![\w)%])-)?(?:\([-(]{0,8})?${TERM}\){0,8}(?:${SCALE}){0,3}(?:(?:${JOINT})${PART}){0,200}`,
  'gu',
);
const SCALED = new RegExp(String.raw`^(.+?)((?:${SCALE})+)$`);
/** A root, a constant or a repeating decimal has no exact value here. */
const SYMBOL_BEFORE =
  /(?:\\(?:sqrt|[dt]?frac|binom|overline|bar|log|ln|sin|cos|tan)|sqrt|[√π^]|\\pi)[\s\d({[\]}/*+-]*$/;
const SYMBOL_AFTER =
  /^(?:[\s*/+(-]*(?:[√π]|\\(?:sqrt|pi|[dt]?frac|over\b|pm\b)|sqrt|pi\b)|\.?\\(?:overline|bar|dot)|\^)/;
/** The rest of the number is in words: "5 squared", "2 and three quarters". */
const WORDS_AFTER =
  /^ (?:(?:squared|cubed|factorial|over \d+|thirds|fifths)\.?$|to the (?:\w+ )?power|and (?:an?|one|two|three)[ -](?:third|quarter|(?:four|fif|six|eigh|ten)th)s?\b|± ?\d)/;
const GOES_ON = /^(?:\.\.\.|…| ?\\[lc]?dots)/;
const CONTEXT = 60;
const MAX_LENGTH = 400;
const MAX_EXPONENT = 100;

/** `text` has ASCII operators. Digit groups, powers and signs get one spelling. */
const respelled = (text: string): string =>
  text
    .replace(/(?:\\[ ;:]|[~\s])+/g, ' ')
    .replace(/(?<=\p{L}\}?)\^\{?-?\d\}?|(?<=\d ?(?:[ckm]?m|ft))[23]\b|\^\{?\\circ\}?/gu, '')
    .replace(/(?<=[\d)])[⁻⁰¹²³⁴-⁹]+/g, (power) => `^${power.normalize('NFKC').replace('−', '-')}`)
    .replace(/\^ ?[{(](-?\d+)[})]/g, '^$1')
    .replace(/(?<![\d.,])\d{1,3}(?:(?:[ '’_]\d{3}){1,9}|(?:,\d\d){1,9},\d{3})(?![\d/])/g, (groups) =>
      groups.replace(/\D/g, ''),
    )
    .replace(/(?<!\d )\b(?:negative|minus) (?=\d)/gi, '-')
    .replace(/⁄/g, '/')
    .replace(/(?<=\d) and (?:a|one)[ -]half\b/g, ' 1/2')
    .replace(/(?<=\d)(?: and |-)(?=\d+\/\d)/g, ' ');

export function statedNumbers(plain: string): StatedNumber[] {
  const text = respelled(plain);
  return [...text.matchAll(RUN)].map(({ 0: written, index }) => ({
    written,
    before: text.slice(Math.max(0, index - CONTEXT), index),
    after: text.slice(index + written.length),
  }));
}

/** With its mixed numbers and powers as plain fractions, and without the brackets of the prose around it. */
function asExpression(written: string): string {
  const expression = written
    .replace(/(?<![\d./^])(\d+) (\d+\/\d+)/g, '($1+$2)')
    .replace(/([\d.]+)[eE]\+?(-?\d+)/g, '($1*10^$2)')
    .replace(/(?<![\d.^])(\d*\.?\d+)\^(-?\d+)(?![\d.^])/g, (power, base: string, exponent: string) =>
      Math.abs(Number(exponent)) > MAX_EXPONENT || Number(base) === 0
        ? power
        : `(${new Fraction(base).pow(exponent).toFraction()})`,
    );
  const open = expression.split('(').length - expression.split(')').length;
  return '('.repeat(Math.max(0, -open)) + expression + ')'.repeat(Math.max(0, open));
}

/** Undefined where the number is a time, a range, a ratio, a mix of units or the like. */
export function valueStated({ written, before, after }: StatedNumber): Fraction | undefined {
  const next = after.slice(0, CONTEXT);
  if (
    written.length > MAX_LENGTH ||
    SYMBOL_BEFORE.test(before) ||
    SYMBOL_AFTER.test(next) ||
    WORDS_AFTER.test(next)
  )
    return undefined;
  // A dash between numbers may be a range, and two strokes a date.
  if (/\d ?- ?\d|\d\/\d+\/\d/.test(written) || (written.includes('.') && GOES_ON.test(after)))
    return undefined;
  const [, amount = written, scales = ''] = SCALED.exec(written) ?? [];
  const parsed = parseExpression(asExpression(amount));
  if ('fault' in parsed) return undefined;
  const zeros = (scales.match(/[a-z]+/gi) ?? []).map(
    (word) => SCALES[word] ?? SCALES[word.toLowerCase().replace(/s$/, '')] ?? 0,
  );
  return zeros.reduce((value, count) => value?.mul(10 ** count), parsed.value);
}
