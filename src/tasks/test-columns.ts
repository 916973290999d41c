// The columns of a problem file that hold a function's tests, in any language.
import type { Cells, ColumnNames } from './layout.ts';

export const TEST_NAMES = [
  'test',
  'test list',
  'test cases',
  'test code',
  'unit tests',
  'assertions',
  'asserts',
];
const marked = (...marks: string[]): string[] =>
  marks.flatMap((mark) => TEST_NAMES.flatMap((name) => [`${mark} ${name}`, `${name} ${mark}`]));

export const TEST_COLUMNS: ColumnNames = {
  'example tests': [marked('example', 'visible', 'public', 'sample'), ['examples']],
  'hidden tests': [marked('hidden', 'private', 'held back', 'held out', 'secret')],
};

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
export function splitTests(cells: Cells): { visible: string; hidden: string } {
  const [examples, plain] = [testsIn(cells, 'example tests'), testsIn(cells, 'tests')];
  // A JSON row may leave out its examples, and its hidden tests must not become visible for that.
  if (cells.rolesInFile.has('example tests') && !cells.has('hidden tests'))
    return { visible: examples, hidden: plain };
  return { visible: [examples, plain].filter(Boolean).join('\n'), hidden: testsIn(cells, 'hidden tests') };
}
