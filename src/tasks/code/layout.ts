import { InputError } from '../../errors.ts';
import { tryParse } from '../javascript-syntax.ts';
import { compileTests } from './compile-tests.ts';
import { findHeader } from './header.ts';
import { CODE_FIELDS, fromSource, readCodeProblem, writeCodeProblem } from './problem.ts';
import { fieldColumns } from '../fields-layout.ts';
import { type Cells, type Layout, type ListedTest, SOLUTION_NAMES, solutionIn } from '../layout.ts';

const TESTS = ['test', 'test list', 'test cases', 'test code', 'unit tests', 'assertions', 'asserts'];
const marked = (...marks: string[]): string[] =>
  marks.flatMap((mark) => TESTS.flatMap((name) => [`${mark} ${name}`, `${name} ${mark}`]));

/** Source, or a list with one test an item. */
function testsIn(cells: Cells, role: string): string {
  const value = cells.value(role);
  if (Array.isArray(value) && value.some((item) => typeof item === 'object'))
    return value.map((item) => (typeof item === 'string' ? item : JSON.stringify(item))).join('\n');
  const isList =
    Array.isArray(value) || (typeof value === 'string' && /^\s*\[\s*"[^]*"\s*\]\s*$/.test(value));
  return isList ? cells.list(role).join('\n') : (cells.text(role) ?? '');
}

/** Beside a column of example tests, as in HumanEval, the plain tests are the hidden ones. Alone, they are visible. */
function splitTests(cells: Cells): { visible: string; hidden: string } {
  const [examples, plain] = [testsIn(cells, 'example tests'), testsIn(cells, 'tests')];
  // A JSON row may leave out its examples, and its hidden tests must not become visible for that.
  if (cells.rolesInFile.has('example tests') && !cells.has('hidden tests'))
    return { visible: examples, hidden: plain };
  return { visible: [examples, plain].filter(Boolean).join('\n'), hidden: testsIn(cells, 'hidden tests') };
}

function textOf(cells: Cells, tests: string): string {
  const [description = '', prompt = ''] = [cells.text('description'), cells.text('prompt')];
  // A `prompt` is source, as in HumanEval, whose `declaration` only repeats it. Or it is only words.
  const promptIsSource = findHeader(prompt) !== undefined;
  const source = promptIsSource ? prompt : cells.text('signature');
  const words = [description, promptIsSource ? '' : prompt].filter(Boolean).join('\n\n');
  // With no other part, the cell is a whole problem as it is typed, labels and all.
  if (tests === '' && source === undefined) return words;
  if (source === prompt && words === '' && tests === '') return writeCodeProblem(readCodeProblem(prompt));
  return writeCodeProblem(source === undefined ? fromSource(words, tests) : fromSource(source, tests, words));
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
    throw error instanceof InputError ? new InputError(`In the hidden tests: ${error.message}`) : error;
  }
}

/** In HumanEval, a solution goes on from the prompt. */
function wholeSolution(cells: Cells): string | undefined {
  const solution = solutionIn(cells);
  return solution === undefined || tryParse(solution)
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
      tests: [TESTS],
    }),
    'example tests': [marked('example', 'visible', 'public', 'sample'), ['examples']],
    'hidden tests': [marked('hidden', 'private', 'held back', 'held out', 'secret')],
    solution: SOLUTION_NAMES,
  },
  problemRoles: ['description', 'signature', 'tests', 'prompt'],
  lists: ['tests', 'example tests', 'hidden tests'],
  listTests: { tests: listTests },
  vetReference,
  read(cells) {
    const { visible, hidden } = splitTests(cells);
    return { text: textOf(cells, visible), reference: hidden || undefined, solution: wholeSolution(cells) };
  },
};
