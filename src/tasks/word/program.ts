// A reply may be a short program of assignments. Code works it out exactly, and it is then read as any chain is.
import type Fraction from 'fraction.js';
import { linesIn, withoutThinking } from '../reply-text.ts';
import { markedAnswer } from './answer.ts';
import { valueOf } from './calculations.ts';
import { writeNumber } from './numbers.ts';

const ASSIGNMENT = /^([a-z_]\w*) ?= ?([\w .+*/()-]+)$/i;
const NAME = /\b[a-z_]\w*/gi;
const OPERAND = String.raw`(?:[\d.]+|\([^()]*\))`;
const FLOOR_DIVISION = new RegExp(`^${OPERAND} ?// ?${OPERAND}$`);
/** It prints, or assigns something that it has not worked out. */
const CODE = /^(?:print\(|[a-z_]\w* ?= ?(?:[a-z_(]|[\d.]+ ?[-+*/%])[^=]*$)/;
const MAX_LINES = 50;

function asOperand(value: Fraction): string {
  const written = writeNumber(value);
  return /[-/]/.test(written) ? `(${written})` : written;
}

const codeLinesIn = (reply: string): string[] =>
  linesIn(withoutThinking(reply))
    .map((line) => line.replace(/#.*/, '').trim())
    .filter((line) => line !== '' && !line.startsWith('```'));

/** The last number of such a reply is a part of a sum, and no answer. */
export function isUnworkedProgram(reply: string): boolean {
  const lines = codeLinesIn(reply);
  const ending = lines.findLast((line) => line.startsWith('answer')) ?? lines.at(-1) ?? '';
  return CODE.test(ending) && markedAnswer(reply) === undefined;
}

/** Nothing unless the whole reply is such a program, and sets `answer`. */
export function programAsChain(reply: string): string | undefined {
  const lines = codeLinesIn(reply).filter((line) => line !== 'print(answer)');
  if (lines.length > MAX_LINES) return undefined;
  const values = new Map<string, Fraction>();
  const steps: string[] = [];
  for (const line of lines) {
    const [, name, source] = ASSIGNMENT.exec(line) ?? [];
    if (name === undefined || source === undefined) return undefined;
    // In a chain, a slash without spaces makes a fraction, which binds tighter.
    const filled = source.replace(/ ?(\/+) ?/g, ' $1 ').replace(NAME, (used) => {
      const known = values.get(used);
      return known ? asOperand(known) : used;
    });
    const isFloored = FLOOR_DIVISION.test(filled);
    const sum = isFloored ? filled.replace('//', '/') : filled;
    const value = isFloored ? valueOf(sum)?.floor() : valueOf(sum);
    if (!value) return undefined;
    values.set(name, value);
    const [label, result] = [name.replaceAll('_', ' '), writeNumber(value)];
    if (sum !== asOperand(value)) steps.push(`${name === 'answer' ? 'result' : label}: ${sum} = ${result}`);
    else if (name !== 'answer') steps.push(`${label}: ${result}`);
  }
  const answer = values.get('answer');
  return answer && [...steps, `The answer is: ${writeNumber(answer)}`].join('\n');
}
