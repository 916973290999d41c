import { InputError } from '../../errors.ts';
import { compileTests } from './compile-tests.ts';
import { findHeader } from './header.ts';
import { inHiddenTests } from '../function-tests.ts';
import { buggySolutionIn, REPAIR_COLUMNS } from '../repair.ts';
import { CODE_FIELDS, fromSource, readCodeProblem, writeCodeProblem } from './problem.ts';
import { fieldColumns } from '../fields-layout.ts';
import { type Cells, type Layout, type ListedTest, SOLUTION_NAMES, solutionIn } from '../layout.ts';
import { splitTests, TEST_COLUMNS, TEST_NAMES } from '../test-columns.ts';
import { tryTyped } from './typescript.ts';

const unspaced = (text: string): string => text.replace(/\s/g, '');

function textOf(cells: Cells, tests: string): string {
  const [description = '', prompt = ''] = [cells.text('description'), cells.text('prompt')];
  // A `prompt` is source, as in HumanEval, whose `declaration` only repeats it. Or it is only words.
  const promptIsSource = findHeader(prompt) !== undefined;
  const source = promptIsSource ? prompt : cells.text('signature');
  // HumanEvalPack's `docstring` repeats the prompt's comment, with other spacing.
  const isRepeat = promptIsSource && unspaced(prompt).includes(unspaced(description));
  const words = [isRepeat ? '' : description, promptIsSource ? '' : prompt].filter(Boolean).join('\n\n');
  // With no other part, the cell is a whole problem as it is typed, labels and all.
  if (tests === '' && source === undefined) return words;
  if (source === prompt && words === '' && tests === '') return writeCodeProblem(readCodeProblem(prompt));
  return writeCodeProblem(source === undefined ? fromSource(words, tests) : fromSource(source, tests, words));
}

/** The buggy code is a whole function, or goes on from the signature as in HumanEvalPack. */
function asRepair(cells: Cells, tests: string, buggy: string): string {
  const hasSignature = cells.has('signature') || findHeader(cells.text('prompt') ?? '') !== undefined;
  if (!hasSignature)
    return writeCodeProblem(fromSource(buggy, tests, cells.text('description') ?? cells.text('prompt')));
  const problem = readCodeProblem(textOf(cells, tests));
  const isWhole = findHeader(buggy, `${problem.name}()`)?.name === problem.name;
  const source = [problem.helpers, isWhole ? buggy : `${problem.signature}\n${buggy}`].join('\n\n');
  return writeCodeProblem(fromSource(source, problem.tests, problem.description));
}

/** A test in a loop is listed once. */
function listTests(problem: string): ListedTest[] {
  return compileTests(readCodeProblem(problem))
    .steps.filter(({ listed }) => listed)
    .map(({ line, text }) => ({ line, text }))
    .toSorted((a, b) => a.line - b.line);
}

function vetReference(text: string, reference: string): void {
  const problem = readCodeProblem(text);
  try {
    const { steps } = compileTests(problem, reference);
    if (!steps.some(({ asserts }) => asserts)) throw new InputError('There is no assertion.');
  } catch (error) {
    throw inHiddenTests(error);
  }
}

/** In HumanEval, a solution goes on from the prompt. */
function wholeSolution(cells: Cells): string | undefined {
  const solution = solutionIn(cells);
  return solution === undefined || tryTyped(solution)
    ? solution
    : `${cells.text('prompt') ?? ''}\n${solution}`;
}

export const CODE_LAYOUT: Layout = {
  columns: {
    prompt: [['prompt']],
    ...fieldColumns(CODE_FIELDS, {
      description: [['desc', 'docstring']],
      signature: [
        ['function signature', 'function header', 'header', 'starter code', 'stub'],
        ['declaration', 'function'],
      ],
      tests: [TEST_NAMES],
    }),
    ...TEST_COLUMNS,
    solution: SOLUTION_NAMES,
    ...REPAIR_COLUMNS,
  },
  problemRoles: ['description', 'signature', 'tests', 'prompt'],
  lists: ['tests', 'example tests', 'hidden tests'],
  listTests: { tests: listTests },
  vetReference,
  read(cells, options) {
    const { visible, hidden } = splitTests(cells);
    const buggy = buggySolutionIn(cells, options);
    const text = buggy === undefined ? textOf(cells, visible) : asRepair(cells, visible, buggy);
    return { text, reference: hidden || undefined, solution: wholeSolution(cells) };
  },
};
