import type { Comment, Node } from 'acorn';
import { InputError, quote } from '../../errors.ts';
import { type Field, joinFields, splitFields } from '../fields.ts';
import { findHeader, isUnwritten } from './header.ts';
import { namesDeclaredBy, syntaxProblem, tryParse } from '../javascript-syntax.ts';
import { originalOf, splitBelow } from './original.ts';
import { declaresType, parseTyped, tryTyped } from './typescript.ts';

export interface CodeProblem {
  description: string;
  /** The header alone, always up to its opening brace: `function f(a) {` or `const f = (a) => {`. */
  signature: string;
  tests: string;
  /** Of the function to write. */
  name: string;
  /** Given code, which the answer and the tests may use. */
  helpers: string;
  /** The whole function, where it came with a body to fix. */
  original?: string;
  /** What stood before that function: `export ` or `export default `. */
  exported?: string;
}

export const CODE_FIELDS: readonly Field[] = [
  { name: 'description', label: 'Description', help: 'What the function should do.', kind: 'text' },
  {
    name: 'signature',
    label: 'Signature',
    help: 'The header of the function, such as function add(a, b), or a whole function to fix. Helper code and types may come with it.',
    kind: 'code',
  },
  {
    name: 'tests',
    label: 'Tests',
    help: 'Pairs such as add(1, 2) => 3, or assert or expect.',
    kind: 'code',
  },
];

const FENCE = /^[ \t]*```\w*[ \t]*$/gm;
/** Between a header and its tests. It is no label of a field, because descriptions have such lines too. */
const TESTS_HEADING = /^;?(?:\s*[#* ]{0,6}(?:examples?|tests?|test cases) ?:\**(?=\s))?/i;
const tidy = (text: string): string => text.replace(/\r\n?/g, '\n').replace(FENCE, '');
const paragraphs = (...parts: string[]): string =>
  [...new Set(parts.map((part) => part.trim()).filter(Boolean))].join('\n\n');

function dedent(text: string): string {
  const [first = '', ...rest] = text.split('\n').map((line) => line.trimEnd());
  const indent = Math.min(...rest.filter(Boolean).map((line) => line.search(/\S/)));
  return [first.trim(), ...rest.map((line) => line.slice(indent))].join('\n').trim();
}

/** The words of a text that holds only comments. Any other text is its own words. */
function wordsOf(text: string): string {
  const comments: Comment[] = [];
  if (tryParse(text, comments)?.body.length !== 0) return text.trim();
  return comments
    .map(({ value }) => dedent(value.startsWith('*') ? value.replace(/^[ \t]*\* ?/gm, '') : value))
    .join('\n');
}

/** The first line from which the rest is code that opens with a declaration. Prose may parse, but not as one. */
function findCode(text: string): { index: number; first: Node; last: Node } | undefined {
  const lineAfter = (at: number): number => text.indexOf('\n', at) + 1 || text.length;
  // It skips what each parse has read, since parsing again from every line would be quadratic.
  for (let index = 0; index < text.length;) {
    try {
      const { body } = parseTyped(text.slice(index));
      const at = body.findIndex(
        (statement) => namesDeclaredBy(statement).length > 0 || declaresType(statement),
      );
      const [first, last] = [body[at], body.at(-1)];
      if (!first || !last) return undefined;
      if (at === 0) return { index, first, last };
      index = lineAfter(index + (body[at - 1]?.end ?? 1) - 1);
    } catch (error) {
      const { pos = 0, message } = error as Error & { pos?: number };
      // Every later comment is open too, and each would be read to the end.
      const fault = message.startsWith('Unterminated comment') ? text.lastIndexOf('/*') : index + pos;
      index = Math.max(lineAfter(index), text.lastIndexOf('\n', fault - 1) + 1);
    }
  }
  return undefined;
}

/** Splits what comes before the header into words and code. Comments at the top stay with the code if there are other words. */
function readPreamble(text: string, described: boolean): { words: string; helpers: string } {
  const found = findCode(text);
  if (!found) return { words: wordsOf(text), helpers: '' };
  const { index, first, last } = found;
  const code = text.slice(index);
  const words = paragraphs(wordsOf(text.slice(0, index)), wordsOf(code.slice(last.end)));
  return words === '' && !described
    ? { words: wordsOf(code.slice(0, first.start)), helpers: code.slice(first.start, last.end) }
    : { words, helpers: code.slice(0, last.end).trim() };
}

/** Code that does not parse must not pass for prose. */
function refuseBrokenHelpers(preamble: string): void {
  const start = preamble.search(
    /^(?:(?:async )?function \w+ ?\(|(?:const|let|var) \w+ ?=|(?:class|interface) \w+ ?\{)/m,
  );
  const inComment = preamble.lastIndexOf('/*', start) > preamble.lastIndexOf('*/', start);
  if (start < 0 || inComment || tryTyped(preamble)) return;
  try {
    parseTyped(preamble.slice(start));
  } catch (error) {
    const { message, line } = syntaxProblem(error);
    const text = preamble.slice(start).split('\n')[line - 1] ?? '';
    throw new InputError(
      `The code before the signature does not parse: ${message}, at ${quote(text.trim())}.`,
    );
  }
}

/**
 * Reads source with no labels: prose or comments, any helpers, the header, and perhaps tests, as a
 * HumanEval `prompt` has. `tests` and `description` are added to what the source itself holds.
 */
export function fromSource(source: string, tests = '', description = ''): CodeProblem {
  const text = tidy(source);
  const header = findHeader(text, tests);
  if (!header) {
    throw new InputError(
      'The problem needs the signature of the function to write, on a line of its own, such as "function add(a, b)".',
    );
  }
  const preamble = text.slice(0, header.start);
  refuseBrokenHelpers(preamble);
  const { words, helpers } = readPreamble(preamble, description !== '');
  const inBody = isUnwritten(header) ? wordsOf(header.body ?? '') : '';
  // "Your code here" describes nothing, so a comment in the body counts only where there is no other.
  const described = paragraphs(description, description.includes(words) ? '' : words) || inBody;
  const [original, rest] = [originalOf(header), text.slice(header.end).replace(TESTS_HEADING, '')];
  const below = original
    ? splitBelow(rest, `${helpers}\n${original}`, header.name)
    : { helpers: '', tests: rest };
  const exported = original && /^[ \t]*(export\s+(?:default\s+)?)/.exec(text.slice(header.start))?.[1];
  return {
    description: described,
    signature: header.signature,
    tests: paragraphs(below.tests.replace(TESTS_HEADING, ''), tidy(tests)),
    name: header.name,
    helpers: paragraphs(helpers, below.helpers),
    ...(original && { original }),
    ...(exported && { exported }),
  };
}

/** Leaves the tests unchecked: `compileTests` names a broken one. */
export function readCodeProblem(text: string): CodeProblem {
  const { description = '', signature = '', tests = '' } = splitFields(CODE_FIELDS, text);
  return signature === ''
    ? fromSource(description, tests)
    : fromSource(signature.replace(/^`([^`]+)`$/, '$1'), tests, description);
}

export function writeCodeProblem({
  description,
  helpers = '',
  signature = '',
  original = signature,
  exported = '',
  tests,
}: Partial<CodeProblem>): string {
  return joinFields(CODE_FIELDS, { description, signature: paragraphs(helpers, exported + original), tests });
}
