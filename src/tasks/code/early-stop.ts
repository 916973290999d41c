// When a reply holds all of its function, so that only examples and prose can follow.
import type { EarlyStop } from '../../search/world.ts';
import { namesDeclaredBy, tryParse } from '../javascript-syntax.ts';
import { endsInClosedFence, GAP_AFTER_FENCE, PROSE_AFTER_FENCE } from '../reply-text.ts';
import { freeNamesIn } from './free-names.ts';
import type { CodeProblem } from './problem.ts';
import { readCode, writesFunction } from './reply.ts';
import { BUILT_INS } from './test-lint.ts';
import { withoutTypes } from './typescript.ts';

const EXAMPLE = /^(?:console\.|assert\b|\/\/ *(?:example|test|usage))/i;
const END_MARKS = [
  ...[GAP_AFTER_FENCE, '\nconsole.log(', '\n\n// Example', '\n\n// Test'],
  ...['\nconsole.assert(', '\nassert(', '\nassert.', ...PROSE_AFTER_FENCE],
];
/** The sandbox lacks these, but no later block would define them. A list, so that every host ends a reply alike. */
const HOST_NAMES = 'Buffer process global fetch crypto window document'.split(' ');

/** Whether the code names something that a later block may yet define. Sloppy code makes a variable by assigning it. */
function lacksHelper(code: string): boolean {
  const program = tryParse(withoutTypes(code));
  if (!program) return true;
  const assigned = code.match(/(?<![\w$.])[\w$]+(?= ?=[^=>]| (?:of|in) )/g) ?? [];
  const known = new Set([...BUILT_INS, ...HOST_NAMES, ...assigned, ...program.body.flatMap(namesDeclaredBy)]);
  return [...freeNamesIn(program)].some((name) => !known.has(name));
}

export const codeStop = (problem: CodeProblem): EarlyStop => ({
  endMarks: END_MARKS,
  isWhole(lines) {
    // Until then, more of the answer may follow the function, such as a loop that fills a table.
    const isPastCode = EXAMPLE.test(lines.trimEnd().split('\n').at(-1) ?? '') || endsInClosedFence(lines);
    return isPastCode && writesFunction(lines, problem.name) && !lacksHelper(readCode(lines, problem) ?? '');
  },
});
