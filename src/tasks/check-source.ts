// Reads the user's check function. Nothing here runs it.
import { type AnyNode, parse, type Program } from 'acorn';
import { InputError, messageOf } from '../errors.ts';
import { isFunction } from './javascript-syntax.ts';

const SHAPE = 'Write (answer, question) => …, or function check(answer, question) { … }.';
// What a function copied from a chat or a module comes with. Its lines keep their numbers.
const FENCE = /^[ \t]*```\w*(?!\w)([^]*)```\s*$/;
const EXPORT = /^(?:export (?:default )?(?=function|async|const|\(|\w+ =>)|module\.exports = )/gm;

interface Candidate {
  name?: string;
  node: AnyNode;
}

function parseScript(source: string): Program | Error {
  try {
    return parse(source, { ecmaVersion: 2025 });
  } catch (error) {
    return error instanceof Error ? error : new Error(messageOf(error));
  }
}

function declaredIn({ body }: Program): Candidate[] {
  return body.flatMap((node): Candidate[] => {
    if (node.type === 'FunctionDeclaration') return [{ name: node.id.name, node }];
    if (node.type !== 'VariableDeclaration') return [];
    return node.declarations.flatMap(({ id, init }) =>
      id.type === 'Identifier' && init && (id.name === 'check' || isFunction(init))
        ? [{ name: id.name, node: init }]
        : [],
    );
  });
}

/** A function that ends the source, or else the one named `check`, or else the only one. */
function findFunction(program: Program): Candidate {
  const last = program.body.findLast(({ type }) => type !== 'EmptyStatement');
  if (last?.type === 'ExpressionStatement' && isFunction(last.expression)) return { node: last };
  const declared = declaredIn(program);
  const found =
    declared.find(({ name }) => name === 'check') ?? (declared.length === 1 ? declared[0] : undefined);
  if (found) return found;
  throw new InputError(
    declared.length === 0
      ? `The check function is not a function. ${SHAPE}`
      : 'The check function is one of several. Name it check.',
  );
}

/** An expression whose value is the check function. Throws an `InputError` if the source has none. */
export function checkExpression(typed: string): string {
  const source = typed.replace(FENCE, '$1').replace(EXPORT, '');
  const asWritten = parseScript(source);
  // `function (answer) { … }` has no name, so it parses only as an expression.
  const text =
    asWritten instanceof Error && /^(?:\s*\/\/.*\n)*\s*(?:async\s+)?function\s*\(/.test(source)
      ? `(${source.trimEnd().replace(/;$/, '')}\n)`
      : source;
  const program = text === source ? asWritten : parseScript(text);
  if (program instanceof Error) {
    const cause = program.message.replace(/ \((\d+):\d+\)$/, ', on line $1');
    throw new InputError(`The check function has a syntax error: ${cause}.`);
  }
  const { name, node } = findFunction(program);
  const own = node.type === 'ExpressionStatement' ? node.expression : node;
  if (('async' in own && own.async) || ('generator' in own && own.generator)) {
    throw new InputError(
      'The check function must return its result at once, so it cannot be async or a generator.',
    );
  }
  const body =
    name === undefined
      ? `${text.slice(0, node.start)};return ${text.slice(node.start)}`
      : `${text}\n;return ${name}`;
  return `(() => {${body}\n})()`;
}
