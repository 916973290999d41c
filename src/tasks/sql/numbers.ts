// Numbers as spreadsheets and people write them.

export type DecimalMark = '.' | ',';

export interface WrittenNumber {
  value: number;
  unit?: string;
}

const MAX_LENGTH = 40;
const PLAIN = /^-?(?:0|[1-9]\d{0,14})$/;
const FULL_WIDTH = /[！-～]/g;
/** A dash at the end, as in 2005–, opens a range. */
const MINUS = /−|–(?!$)/g;
const UNIT = /^(?:(?:US|R|A|C)?\p{Sc}|USD|EUR|GBP|CHF)\s?|\s?(?:\p{Sc}|%|USD|EUR|GBP|CHF)$/u;
/** Groups are of three digits, but for the Indian ones of two before the last. */
const DIGITS = {
  '.': /^(?:\d*|[1-9]\d{0,2}([,'’\s])(?:\d{2,3}\1)*\d{3})(?:\.\d*)?(?:e[+-]\d{1,3})?$/i,
  ',': /^(?:\d+|[1-9]\d{0,2}([.'’\s])(?:\d{3}\1)*\d{3})(?:,\d+)?(?:e[+-]\d{1,3})?$/i,
};

/** Digits that name something: a postcode, a telephone number, or an id too long to be held exactly. */
export const isCode = (text: string): boolean => /^(?:0\d+|\+\d{8,}|-?\d{16,})$/.test(text);

export function readNumber(written: string, mark: DecimalMark): WrittenNumber | undefined {
  if (PLAIN.test(written)) return { value: Number(written) };
  if (written.length > MAX_LENGTH) return undefined;
  const text = written.replace(FULL_WIDTH, (wide) => wide.normalize('NFKC'));
  if (!/\d/.test(text) || isCode(text)) return undefined;
  // Accounts put a loss in brackets, or its minus last. A minus may stand on either side of a currency's sign.
  const signed = text
    .replace(MINUS, '-')
    .replace(/^(\p{Sc}?\s?)\((.+)\)$/u, '-$1$2')
    .replace(/^(.*\d)-$/, '-$1');
  const bare = signed.replace(/^[+-]/, '');
  const unit = UNIT.exec(bare)?.[0].trim();
  const rest = bare.replace(UNIT, '');
  const digits = bare === signed ? rest.replace(/^-/, '') : rest;
  if (!DIGITS[mark].test(digits)) return undefined;
  const size = Number(digits.replace(mark === '.' ? /[,'’\s]/g : /[.'’\s]/g, '').replace(',', '.'));
  const isNegative = signed.startsWith('-') || digits !== rest;
  return Number.isFinite(size) ? { value: isNegative ? 0 - size : size, unit } : undefined;
}

/** The mark that most of these cells need, if any can be read in only one way. */
export function decimalMarkIn(cells: readonly string[]): DecimalMark | undefined {
  let lead = 0;
  for (const cell of cells)
    if (/[.,]/.test(cell)) lead += Number(!readNumber(cell, ',')) - Number(!readNumber(cell, '.'));
  return lead === 0 ? undefined : lead > 0 ? '.' : ',';
}
