// A word problem's reference: the final answer alone, with a number in one spelling.
import { InputError, quote } from '../../errors.ts';
import type { Cells, Layout } from '../layout.ts';
import { questionLayout, vetAnswer } from '../question-layout.ts';
import { referenceNumber } from './answer.ts';

const MAX_WORDS = 8;
const NO_ANSWER = /^#?(?:n\/a|nan|null|-|\?+)$/i;
// From here on, Excel saves a number in exponent form, cut to six digits.
const ROUNDED_FROM = 1e11;

/** Spreadsheets that separate cells by semicolons write 2.5 as 2,5, and may write 1200 as 1.200. */
function withDecimalPoint(number: string, cells: Cells): string {
  const european = cells.delimiter === ';';
  const refuse = (...readings: string[]): never => {
    throw cells.fault(
      'reference',
      `holds ${number}, which can be read two ways. Write ${readings.join(' or ')}.`,
    );
  };
  if (/^-?\d{1,3}(?:\.\d{3})+,\d+$/.test(number)) return number.replaceAll('.', '').replace(',', '.');
  if (/^-?[1-9]\d{0,2}[.,]\d{3}$/.test(number)) {
    return european ? refuse(number.replace(/[.,]/, ''), `${number.replace(',', '.')}0`) : number;
  }
  if (!/^-?\d+,\d+$/.test(number)) return number;
  return european ? number.replace(',', '.') : refuse(number.replace(',', '.'), number.replace(',', ', '));
}

function plainNumber(answer: string, cells: Cells): string {
  const narrow = answer.replace(/[！-～]/g, (wide) => wide.normalize('NFKC')).replace('−', '-');
  if (/^-?\d(?:\.\d+)?e[-+]?\d+$/i.test(narrow)) {
    if (Math.abs(Number(narrow)) < ROUNDED_FROM)
      return Number(narrow).toLocaleString('en', { useGrouping: false, maximumFractionDigits: 20 });
    throw cells.fault(
      'reference',
      `holds ${answer}, which a spreadsheet may have rounded. Write out its digits.`,
    );
  }
  const [, bracketed, signed = bracketed] = /^\(([\d.,]+)\)$|^([\d.,]+)-$/.exec(narrow) ?? [];
  if (signed)
    throw cells.fault('reference', `holds ${answer}, which may be negative. Write -${signed} or ${signed}.`);
  if (!/^-?\d[\d.,\s]*$/.test(narrow)) return answer;
  const isSpaced = /^-?\d{1,3}(?:\s\d{3})+(?:[.,]\d+)?$/.test(narrow);
  const number = isSpaced ? narrow.replace(/\s/g, '').replace(',', '.') : withDecimalPoint(narrow, cells);
  return number.replace(/\.0+$/, '');
}

function readReference(cells: Cells): string | undefined {
  const answer = cells.text('reference');
  if (answer === undefined || NO_ANSWER.test(answer)) return undefined;
  const refuse = (complaint: string): never => {
    throw cells.fault('reference', complaint);
  };
  if (answer.includes('####'))
    return (
      answer.split('####').at(-1)?.trim() || refuse('has nothing after its ####. Put the final answer there.')
    );
  if (answer.endsWith('?') && !answer.startsWith('#'))
    refuse(`holds a question, ${quote(answer)}. Put double quotes around a question that has commas.`);
  if (answer.includes('\n') || answer.split(/\s+/).length > MAX_WORDS)
    refuse('holds working. Keep the final answer alone, or end with #### and that answer.');
  return plainNumber(answer, cells);
}

export const WORD_LAYOUT: Layout = {
  ...questionLayout(readReference),
  vetReference(_problem, reference) {
    vetAnswer(reference);
    if (referenceNumber(reference) === undefined) {
      throw new InputError(
        `The reference answer ${quote(reference)} is not one number. For other answers, use the task "Your own question".`,
      );
    }
  },
};
