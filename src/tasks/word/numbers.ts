// Numbers as people and models write them.
import Fraction from 'fraction.js';
import { plainSigns } from '../operators.ts';

/** Longer runs of digits are no quantity in a word problem, and exact arithmetic on them is slow. */
export const NUMBER = /(?<![\d.])(?:\d{1,30}(?:\.\d{1,30})?|\.\d{1,30})(?!\d)/;

/** Without LaTeX, Markdown, currency signs and thousands separators, and with ASCII operators. */
export function plainMaths(text: string): string {
  // The spaces tell a division from a fraction.
  return plainSigns(text, ' / ')
    .replace(/ {1,2}\/ {1,2}/g, ' / ')
    .replace(/<<[^<>]{0,200}>>/g, '')
    .replace(/\{,\}/g, ',')
    .replace(
      /(\\[dt]?frac) ?(\d|\{[^{}]{1,80}\}) ?(\d|\{[^{}]{1,80}\})/g,
      (_all, name: string, ...parts: string[]) =>
        name +
        parts
          .slice(0, 2)
          .map((part) => (part.length === 1 ? `{${part}}` : part))
          .join(''),
    )
    .replace(/\\(?:text|textbf|mathrm|mathbf) ?\{([^{}]{0,200})\}/g, ' $1')
    .replace(
      /(\d ?)?\\[dt]?frac\{([^{}]{1,80})\}\{([^{}]{1,80})\}/g,
      (_all, whole = '', top: string, bottom: string) => {
        const simple = /^[\d.]+$/.test(top + bottom);
        return whole && simple
          ? `${String(whole).trim()} ${top}/${bottom}`
          : `${String(whole)}(${simple ? `${top}/${bottom}` : `(${top})/(${bottom})`})`;
      },
    )
    .replace(/\\boxed\{([^{}]{0,200})\}/g, '$1')
    .replace(/(?<=\d)(?:\*\*| \*\* )(?=\d)/g, '^')
    .replace(/ ?[¼-¾⅐-⅞]/g, (fraction) => ` ${fraction.trim().normalize('NFKC').replace('⁄', '/')}`)
    .replace(/\\approx|≈/g, '=')
    .replace(/\\(?:left|right)|\\[()[\]!,]|\\(?=[$%])|[$€£¥`]|\*\*/g, '')
    .replace(/(?<=\d|\)) x (?=[\d(])|(?<=\d) ?x ?(?=\d)/gi, ' * ')
    .replace(/(?<![\d.,])\d{1,3}(?:,\d{3}){1,9}(?!\d)/g, (number) => number.replaceAll(',', ''));
}

/** A decimal where one is exact, and otherwise a fraction, so that equal numbers have one spelling. */
export function writeNumber(value: Fraction): string {
  const decimal = value.toString(60);
  return decimal.includes('(') || decimal.length > 40 ? value.toFraction() : decimal;
}

const SIGNED = new RegExp(
  String.raw`((?<![\w)%])-)?\(?(?:(\d{1,30}) (?=\d+/\d))?(${NUMBER.source})(?:/(${NUMBER.source}))?`,
  'g',
);

/** Signs, fractions and mixed numbers included. `text` must be plain. */
export function numbersIn(text: string): Fraction[] {
  return [...text.matchAll(SIGNED)].flatMap(([, minus, whole = '0', top = '', bottom = '1']) => {
    if (Number(bottom) === 0) return [];
    const value = new Fraction(top).div(bottom).add(whole);
    return [minus ? value.neg() : value];
  });
}
