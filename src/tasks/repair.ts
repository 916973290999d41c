// What tasks share whose problems may come with a function to fix, in any language.
import { diffArrays } from 'diff';
import { InputError } from '../errors.ts';
import { flag, type Options, type OptionSpecs } from '../search/options.ts';
import type { Cells, ColumnNames } from './layout.ts';

/** A function that the user wrote, and wants fixed. */
export interface Repair {
  /** Spelt as an answer is, so that a diff of the two shows only what the model changed. */
  answer: string;
  /** The problem as the model is told it, with the function's body. The search adds how it fails. */
  statement: string;
  /** Whether words say what it should do. Without them, a rewrite could only imitate the tests. */
  isDescribed: boolean;
}

export const REPAIR_OPTIONS = {
  repair: flag(
    'Load files as repairs',
    'Each row of a problem file starts from the function in its buggy_solution column.',
    false,
  ),
} as const satisfies OptionSpecs;

const BUGGY = 'buggy solution';
export const REPAIR_COLUMNS: ColumnNames = { [BUGGY]: [[BUGGY], ['buggy code', 'buggy function', 'buggy']] };

/** The row's code to fix, with its indentation, if the file is loaded as repairs. */
export function buggySolutionIn(cells: Cells, { repair }: Options): string | undefined {
  if (!repair) return undefined;
  const code = cells.value(BUGGY);
  if (typeof code === 'string' && code.trim() !== '') return code;
  throw new InputError('A repair needs the function to fix, in a column named buggy_solution.');
}

const CALL = /(?<![\w$.])([\w$]+) ?\(/g;
const CALL_ON_VALUE = /(?<![\w$.])([\w$]+)\((?:[-\d"'`[{()]|true|false|null|True|False|None)/g;
const namesIn = (code: string, call: RegExp): string[] =>
  [...code.matchAll(call)].map(([, name = '']) => name);

/**
 * What the tests take from the answer, and not from the code that was given: its classes, and the functions that it calls and that
 * have tests of their own. Any other helper may be what judges the answer, which must not be able to bend it.
 */
export function helpersUnderTest(name: string, code: string, tests: readonly string[]): string[] {
  const used = new Set(namesIn(code.replace(/\b(?:def|function) [\w$]+/g, ''), CALL));
  const tested = tests
    .filter((test) => !namesIn(test, CALL).includes(name))
    .flatMap((test) => namesIn(test, CALL_ON_VALUE));
  const classes = namesIn(code, /\bclass ([\w$]+)/g);
  return [...new Set([...classes, ...tested.filter((each) => used.has(each))])];
}

/** A diff takes time by the square of its size, and beyond this one an answer is a rewrite anyway. */
const MAX_EDITS = 1000;

const wordsAndMarks = (code: string): string[] => code.match(/[\p{L}\p{N}_]+|\S/gu) ?? [];

/** Counts the words and marks that an answer adds or removes. Spacing does not count. */
export function changeFrom(original: string): (answer: string) => number {
  const before = wordsAndMarks(original);
  const known = new Map<string, number>();

  function measure(after: string[]): number {
    const parts = diffArrays(before, after, { maxEditLength: MAX_EDITS });
    if (!parts) return before.length + after.length;
    return parts.reduce((sum, { added, removed, count }) => sum + (added || removed ? count : 0), 0);
  }

  return (answer) => {
    const size = known.get(answer) ?? measure(wordsAndMarks(answer));
    known.set(answer, size);
    return size;
  };
}
