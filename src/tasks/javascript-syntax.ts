// What the readers of problems, tests and answers need from acorn.
import {
  type AnyNode,
  type Expression,
  type Options,
  parse,
  type Pattern,
  type Program,
  type Token,
  tokenizer,
} from 'acorn';
import { full } from 'acorn-walk';

// Sloppy, as code that is pasted into a console is, but with a module's import, export and await.
export const PARSER_OPTIONS: Options = {
  ecmaVersion: 'latest',
  allowImportExportEverywhere: true,
  allowAwaitOutsideFunction: true,
  allowHashBang: false,
  locations: true,
};

export const parseProgram = (source: string, onComment?: Options['onComment']): Program =>
  parse(source, { ...PARSER_OPTIONS, onComment });

export const tokensOf = (source: string): Iterable<Token> => tokenizer(source, PARSER_OPTIONS);

export function tryParse(source: string, onComment?: Options['onComment']): Program | undefined {
  try {
    return parseProgram(source, onComment);
  } catch {
    return undefined;
  }
}

/** The expression that is all of `source`. Its offsets are one too high, for the bracket put before it. */
export function tryExpression(source: string): Expression | undefined {
  const [only, ...others] = tryParse(`(${source}\n)`)?.body ?? [];
  return only?.type === 'ExpressionStatement' && others.length === 0 ? only.expression : undefined;
}

/** Acorn's message without the position that it ends in, and the line, counted from 1. */
export function syntaxProblem(error: unknown): { message: string; line: number } {
  const { message, loc } = error as Error & { loc?: { line: number } };
  return { message: message.replace(/ \(\d+:\d+\)$/, ''), line: loc?.line ?? 1 };
}

export function depthChange({ type }: Token): number {
  if (['(', '[', '{', '${'].includes(type.label)) return 1;
  return [')', ']', '}'].includes(type.label) ? -1 : 0;
}

export const lineOf = (node: AnyNode | Token): number => node.loc?.start.line ?? 1;

export const isFunction = ({ type }: AnyNode): boolean =>
  ['FunctionDeclaration', 'FunctionExpression', 'ArrowFunctionExpression'].includes(type);

/** Every variable that is read, written or declared under `node`. */
export function namesIn(node: AnyNode): Set<string> {
  const names = new Set<string>();
  full(node, (inner) => {
    if (inner.type === 'Identifier') names.add(inner.name);
  });
  return names;
}

export function namesBoundBy(pattern: Pattern | null | undefined): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesBoundBy);
    case 'ObjectPattern':
      return pattern.properties.flatMap((part) => namesBoundBy(part.type === 'Property' ? part.value : part));
    case 'RestElement':
      return namesBoundBy(pattern.argument);
    case 'AssignmentPattern':
      return namesBoundBy(pattern.left);
    default:
      return [];
  }
}

export function namesDeclaredBy(statement: AnyNode): string[] {
  switch (statement.type) {
    case 'VariableDeclaration':
      return statement.declarations.flatMap(({ id }) => namesBoundBy(id));
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
      return namesBoundBy(statement.id);
    case 'ImportDeclaration':
      return statement.specifiers.map(({ local }) => local.name);
    case 'ExportNamedDeclaration':
    case 'ExportDefaultDeclaration':
      return statement.declaration ? namesDeclaredBy(statement.declaration) : [];
    default:
      return [];
  }
}

/** `['console', 'assert']` for `console.assert`. Empty for anything but a chain of names. */
export function pathOf(node: AnyNode): string[] {
  const members: string[] = [];
  let owner = node;
  for (; owner.type === 'MemberExpression'; owner = owner.object) {
    if (owner.computed || owner.property.type !== 'Identifier') return [];
    members.push(owner.property.name);
  }
  return owner.type === 'Identifier' ? [owner.name, ...members.reverse()] : [];
}

/** `console.assert` for a call of that. Empty for anything but a call of a chain of names. */
export const calleeOf = (node: AnyNode | undefined): string =>
  node?.type === 'CallExpression' ? pathOf(node.callee).join('.') : '';

export const withoutAwait = (node: AnyNode): AnyNode =>
  node.type === 'AwaitExpression' ? node.argument : node;

export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** The edits must not overlap. Those at one place keep their order. */
export function applyEdits(source: string, edits: readonly Edit[]): string {
  let [result, done] = ['', 0];
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start)) {
    result += source.slice(done, start) + text;
    done = end;
  }
  return result + source.slice(done);
}

export const newlinesIn = (text: string): string => text.replace(/[^\n]/g, '');

/** Replaces a stretch with one line of text, and keeps the numbers of the lines after it. */
export const replacing = (source: string, { start, end }: Omit<Edit, 'text'>, text: string): Edit => ({
  start,
  end,
  text: text + newlinesIn(source.slice(start, end)),
});

export function withoutStatements(source: string, statements: readonly AnyNode[]): string {
  const edits = statements.map((node) => replacing(source, node, ';'));
  return applyEdits(source, edits);
}
