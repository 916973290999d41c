// A chain's working. Code does the sums: a slip is mended, and so is every later use of the wrong number.
import type Fraction from 'fraction.js';
import { agrees, calculationsIn, valueOf } from './calculations.ts';
import { NUMBER, plainMaths, writeNumber } from './numbers.ts';

export interface Working {
  /** The steps, mended. */
  lines: readonly string[];
  /** For each wrong number that the model wrote, the right one. */
  mended: ReadonlyMap<string, Fraction>;
}

/** With its sign, where a dash is no subtraction. The number of a step or of a list item is no quantity. */
const EVERY_NUMBER = new RegExp(
  String.raw`(?<!\bstep )(?!^\d+[.)] \D)((?<![\d)%] ?|\w)-)?(${NUMBER.source})`,
  'gi',
);
const MAX_CALCULATIONS_A_LINE = 50;

const keyOf = (written: string): string => valueOf(written)?.toFraction() ?? written;

export const mendedValue = ({ mended }: Working, value: Fraction): Fraction =>
  mended.get(value.toFraction()) ?? value;

function withMended(text: string, mended: Working['mended']): string {
  if (mended.size === 0) return text;
  const rightFor = (number: string): string | undefined => {
    const right = mended.get(keyOf(number));
    const written = right && writeNumber(right);
    return written !== undefined && /[-/]/.test(written) ? `(${written})` : written;
  };
  return text.replace(
    EVERY_NUMBER,
    (signed, sign: string | undefined, number: string) =>
      rightFor(signed) ?? (sign ?? '') + (rightFor(number) ?? number),
  );
}

/** `given` holds the problem's own numbers, whose later uses need not come from a slip. */
export function addLine(working: Working, line: string, given: ReadonlySet<string>): Working {
  const plain = plainMaths(line);
  const mended = new Map(working.mended);
  const notes: string[] = [];
  let [text, done] = ['', 0];
  for (const { expression, result, at } of calculationsIn(plain, MAX_CALCULATIONS_A_LINE)) {
    // A model that goes on from the right number has dropped its slip, and means the other as it stands.
    const operands = new Set(expression.split(' ').map(keyOf));
    for (const operand of operands) {
      const right = mended.get(operand)?.toFraction();
      if (right !== undefined && operands.has(right) && !given.has(right) && !mended.has(right))
        mended.delete(operand);
    }
    const value = valueOf(withMended(expression.replace(/^- /, '-'), mended));
    text += withMended(plain.slice(done, at), mended);
    done = at + result.length;
    if (!value || agrees(value, result)) {
      mended.delete(keyOf(result));
      text += result;
      continue;
    }
    text += writeNumber(value);
    notes.push(result);
    if (!given.has(keyOf(result))) mended.set(keyOf(result), value);
  }
  text += withMended(plain.slice(done), mended);
  const note = notes.length > 0 ? ` [recomputed; the model wrote ${notes.join(', ')}]` : '';
  return { lines: [...working.lines, text === plain ? line : text + note], mended };
}

/** The first calculation that is wrong as written. */
export function slipIn(line: string): string | undefined {
  for (const { expression, result } of calculationsIn(plainMaths(line))) {
    const value = valueOf(expression);
    if (!value) return `${expression} has no value.`;
    if (!agrees(value, result)) return `${expression} is ${writeNumber(value)}, not ${result}.`;
  }
  return undefined;
}
