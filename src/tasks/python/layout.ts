import { InputError } from '../../errors.ts';
import { fieldColumns } from '../fields-layout.ts';
import { type Cells, type Layout, SOLUTION_NAMES, solutionIn } from '../layout.ts';
import { buggySolutionIn, REPAIR_COLUMNS } from '../repair.ts';
import { splitTests, TEST_COLUMNS, TEST_NAMES } from '../test-columns.ts';
import { isPythonDef } from './is-def.ts';
import { fromSource, PYTHON_FIELDS, readPythonProblem, wordsOf, writePythonProblem } from './problem.ts';
import { paragraphs } from './source.ts';
import { readTests } from './tests.ts';

/** In HumanEval, a solution goes on from the prompt. */
const continued = (source: string, code: string): string =>
  /^\n*[ \t]/.test(code) ? `${source.trimEnd()}\n${code}` : code;

/** A `prompt` is source, as in HumanEval, whose `signature` only repeats it. Or it is only words. */
function partsIn(cells: Cells): { source: string; words: string } {
  const [description = '', prompt = ''] = [cells.text('description'), cells.text('prompt')];
  if (isPythonDef(prompt))
    return { source: prompt, words: wordsOf(fromSource(prompt).docstring) ? '' : description };
  return { source: cells.text('signature') ?? '', words: paragraphs(description, prompt) };
}

function textOf(cells: Cells, source: string, words: string, tests: string): string {
  // With no other part, the cell is a whole problem as it is typed, labels and all.
  if (source === '' && tests === '') return words;
  const problem = source === '' ? fromSource(words, tests) : fromSource(source, tests, words);
  if (!cells.rolesInFile.has('example tests')) return writePythonProblem(problem);
  // That column holds the docstring's examples in a form that runs, which they often do not have themselves.
  const description = paragraphs(problem.description, wordsOf(problem.docstring));
  return writePythonProblem({ ...problem, description, docstring: '' });
}

export const PYTHON_LAYOUT: Layout = {
  columns: {
    prompt: [['prompt']],
    ...fieldColumns(PYTHON_FIELDS, {
      description: [['desc', 'docstring']],
      signature: [
        ['def', 'function signature', 'header', 'starter code', 'stub'],
        ['declaration', 'function'],
      ],
      tests: [TEST_NAMES],
    }),
    ...TEST_COLUMNS,
    ...REPAIR_COLUMNS,
    solution: SOLUTION_NAMES,
  },
  problemRoles: ['description', 'signature', 'tests', 'prompt'],
  lists: ['tests', 'example tests', 'hidden tests'],
  listTests: { tests: (text) => readTests(readPythonProblem(text)).listed },
  vetReference(text, reference) {
    if (readTests(readPythonProblem(text), reference).listed.length === 0)
      throw new InputError('In the hidden tests: There is no assertion.');
  },
  read(cells, options) {
    const { visible, hidden } = splitTests(cells);
    const { source, words } = partsIn(cells);
    const [buggy, solution] = [buggySolutionIn(cells, options), solutionIn(cells)];
    return {
      text: textOf(cells, buggy === undefined ? source : continued(source, buggy), words, visible),
      reference: hidden || undefined,
      solution: solution && continued(source, solution),
    };
  },
};
