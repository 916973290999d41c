import { InputError } from '../../errors.ts';
import { type Field, joinFields, splitFields } from '../fields.ts';
import { splitFile } from './pasted-file.ts';
import { blocksOf, dedent, isBlank, linesOf, masked, nameOf, paragraphs, partsOf, textOf } from './source.ts';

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

/** A field is trimmed, so code that was indented as a whole has lost the indentation of its first line. */
function withFirstIndent(source: string): string {
  const [first, ...rest] = linesOf(source).filter((line, at) => at === 0 || !isBlank(line));
  const [second] = rest;
  if (!first || !second || first.indent > 0) return source;
  const least = rest.reduce((a, b) => (b.indent < a.indent ? b : a));
  const isBody = first.code.trimEnd().endsWith(':') && second.indent === least.indent;
  return isBody ? source : least.text.slice(0, least.indent) + source;
}

function tidy(typed: string): string {
  const text = typed.replace(/\r\n?/g, '\n');
  const code = masked(text);
  // A docstring may hold a fence of its own.
  const unfenced = text.replace(FENCE, (fence, at: number) => (code[at] === '"' ? fence : ''));
  return dedent(withFirstIndent(unfenced));
}

/** Reads source with no labels: prose, any helpers, the function, and perhaps tests. */
export function fromSource(source: string, tests = '', description = ''): PythonProblem {
  const file = splitFile(blocksOf(tidy(source)), tests);
  if (!file) {
    throw new InputError(
      'The problem needs the def of the function to write, on a line of its own and outside any class, such as "def add(a, b):".',
    );
  }
  return {
    ...partsOf(file.target),
    name: nameOf(file.target) ?? '',
    description: paragraphs(description.trim(), textOf(file.prose.flat())),
    helpers: textOf(file.helpers.flat()),
    tests: paragraphs(textOf(file.tests.flat()), tidy(tests)).trim(),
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
