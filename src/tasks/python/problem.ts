import { InputError } from '../../errors.ts';
import { type Field, joinFields, splitFields } from '../fields.ts';
import {
  blocksOf,
  dedent,
  functionIn,
  headOf,
  isBlank,
  isImport,
  type Line,
  nameGivenBy,
  opening,
  outerIndex,
  paragraphs,
  textOf,
} from './source.ts';

export interface PythonProblem {
  description: string;
  /** Given code, which the answer and the tests may use. */
  helpers: string;
  /** The decorators and the `def`, up to its colon. */
  header: string;
  /** As it is written, with its indentation and quotes. */
  docstring: string;
  /** What the user has written of the function, which makes the problem a repair. */
  body: string;
  tests: string;
  name: string;
}

export const PYTHON_FIELDS: readonly Field[] = [
  { name: 'description', label: 'Description', help: 'What the function should do.', kind: 'text' },
  {
    name: 'signature',
    label: 'Signature',
    help: 'Such as def add(a, b), or a whole function to fix. Imports and helpers may come before it.',
    kind: 'code',
  },
  {
    name: 'tests',
    label: 'Tests',
    help: 'Pairs such as add(1, 2) => 3, or assert, doctests or pytest functions.',
    kind: 'code',
  },
];

const FENCE = /^[ \t]*```\w*[ \t]*$/gm;
const DOCSTRING = /^\s*[rRuU]?"+\s*$/;
const PLACEHOLDER = /^\s*(?:pass|\.\.\.|raise NotImplementedError\b.*)\s*$/;
const TEST_BLOCK = /^(?:(?:async +)?def +(?:test\w*|check)\(|class +(?:Test|\w+\(.*TestCase))/;
const tidy = (text: string): string => text.replace(/\r\n?/g, '\n').replace(FENCE, '');

const isCode = (block: Line[]): boolean => isImport(opening(block)) || !!nameGivenBy(opening(block));

/** Splits a function into its header, its docstring and the rest, which is empty for a placeholder. */
export function partsOf(block: Line[]): Pick<PythonProblem, 'header' | 'docstring' | 'body'> {
  const head = headOf(block) as Line;
  const at = block.indexOf(head);
  const colon = outerIndex(head.code, ':');
  const def = head.text.slice(0, colon < 0 ? head.code.trimEnd().length : colon);
  const inline =
    colon < 0 || head.code.slice(colon + 1).trim() === '' ? '' : head.text.slice(colon + 1).trim();
  const rest = block.slice(at + 1);
  const first = rest.findIndex((line) => !isBlank(line));
  const documented = DOCSTRING.test(rest[first]?.code ?? '') ? first + 1 : 0;
  const statements = rest.slice(documented);
  const isWritten = statements.some((line) => !isBlank(line) && !PLACEHOLDER.test(line.code));
  const body = inline && !PLACEHOLDER.test(inline) ? `    ${inline}` : isWritten ? textOf(statements) : '';
  const header = textOf([...block.slice(0, at), { ...head, text: `${def}:` }]);
  return { header, docstring: rest[documented - 1]?.text.trimEnd() ?? '', body };
}

/** The last unwritten function. Where all are written, the last that the tests name. */
function targetAmong(blocks: Line[][], tests: string): Line[] | undefined {
  const all = blocks.filter((block) => functionIn(opening(block)));
  const functions = all.filter((block) => !TEST_BLOCK.test(opening(block)));
  const code = blocks.filter((block) => !functions.includes(block)).map(textOf);
  const words = new Set([tests, ...code].join('\n').match(/\p{ID_Continue}+/gu));
  return (
    functions.findLast((block) => partsOf(block).body === '') ??
    functions.findLast((block) => words.has(functionIn(opening(block)) ?? '')) ??
    functions.at(-1) ??
    all[0]
  );
}

/** Reads source with no labels: prose, any helpers, the function, and perhaps tests. */
export function fromSource(source: string, tests = '', description = ''): PythonProblem {
  const blocks = blocksOf(dedent(tidy(source)));
  const target = targetAmong(blocks, tests);
  if (!target) {
    throw new InputError(
      'The problem needs the def of the function to write, on a line of its own, such as "def add(a, b):".',
    );
  }
  const at = blocks.indexOf(target);
  const firstCode = blocks.findIndex(isCode);
  const after = blocks.slice(at + 1);
  const firstTest = after.findIndex(
    (block) => !functionIn(opening(block)) || TEST_BLOCK.test(opening(block)),
  );
  const lateHelpers = after.splice(0, firstTest < 0 ? after.length : firstTest);
  return {
    ...partsOf(target),
    name: functionIn(opening(target)) ?? '',
    description: paragraphs(description.trim(), textOf(blocks.slice(0, firstCode).flat())),
    helpers: textOf([...blocks.slice(firstCode, at), ...lateHelpers].flat()),
    tests: paragraphs(textOf(after.flat()), dedent(tidy(tests))).trim(),
  };
}

export function readPythonProblem(text: string): PythonProblem {
  const { description = '', signature = '', tests = '' } = splitFields(PYTHON_FIELDS, text);
  return signature === ''
    ? fromSource(description, tests)
    : fromSource(signature.replace(/^`([^`]+)`$/, '$1'), tests, description);
}

/** The helpers and the function, as far as the user has written it. */
export const codeOf = ({ helpers, header, docstring, body }: PythonProblem): string =>
  [helpers, [header, docstring, body].filter(Boolean).join('\n')].filter(Boolean).join('\n\n\n');

export const writePythonProblem = (problem: PythonProblem): string =>
  joinFields(PYTHON_FIELDS, { ...problem, signature: codeOf(problem) });

/** The words of a docstring. */
export function wordsOf(docstring: string): string {
  const [first = '', ...rest] = docstring
    .trim()
    .replace(/^[ru]?("""|'''|"|')([^]*)\1$/i, '$2')
    .split('\n');
  return `${first.trim()}\n${dedent(rest.join('\n'))}`.trim();
}
