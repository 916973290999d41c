// Makes a model's code ready to run: without its exports, its examples and its own tests.
import type { AnyNode } from 'acorn';
import { simple } from 'acorn-walk';
import { withoutModuleSyntax } from './imports.ts';
import {
  calleeOf,
  isFunction,
  namesDeclaredBy,
  namesIn,
  parseProgram,
  pathOf,
  withoutStatements,
} from '../javascript-syntax.ts';

/** What examples and programs around a function use, and the sandbox lacks. */
const OUTSIDE = ['require', 'process', 'document', 'window', 'prompt', 'alert'];

export interface PreparedAnswer {
  code: string;
  /** The paths, such as `Array.prototype.last`, that it assigns to. */
  assigned: string[][];
}

const definesFunctions = (statement: AnyNode): boolean =>
  statement.type === 'VariableDeclaration'
    ? statement.declarations.every(({ init }) => init && isFunction(init))
    : statement.type === 'FunctionDeclaration' || statement.type === 'ClassDeclaration';

/** The names that follow from `first`, where any name on the left of a link brings in all on its right. */
function reachedFrom(first: string[], links: [string[], string[]][]): Set<string> {
  const byName = new Map<string, Set<string[]>>();
  for (const [left, right] of links) {
    const unread = [...right];
    for (const name of left) byName.set(name, (byName.get(name) ?? new Set<string[]>()).add(unread));
  }
  const names = new Set(first);
  // A set's loop also visits what is added on the way. Emptying a list keeps it from being read twice.
  for (const name of names)
    for (const unread of byName.get(name) ?? []) for (const next of unread.splice(0)) names.add(next);
  return names;
}

/** Throws acorn's error if the answer does not parse. */
export function prepareAnswer(answer: string, name: string): PreparedAnswer {
  const source = withoutModuleSyntax(answer.replace(/^#!/, '//'));
  const program = parseProgram(source);
  const statements = program.body.map((node) => {
    const expression = node.type === 'ExpressionStatement' ? node.expression : undefined;
    const assignment = expression?.type === 'AssignmentExpression' ? expression : undefined;
    return {
      node,
      defines: assignment ? pathOf(assignment.left).slice(0, 1) : namesDeclaredBy(node),
      uses: [...namesIn(node)],
      inert: definesFunctions(node) || (assignment !== undefined && isFunction(assignment.right)),
      prints: /^(console|assert)\b/.test(calleeOf(expression)),
    };
  });
  const anyIn = (names: string[], set: Set<string>): boolean => names.some((each) => set.has(each));

  const needed = reachedFrom(
    [name],
    statements.map(({ defines, uses }) => [defines, uses]),
  );
  // What is built on the function, or on the outside world, is a use of the answer and no part of it.
  const users = reachedFrom(
    [name, ...OUTSIDE.filter((each) => !needed.has(each))],
    statements.map(({ defines, uses }) => [uses, anyIn(defines, needed) ? [] : defines]),
  );
  const examples = statements
    .filter(
      ({ defines, uses, inert, prints }) =>
        prints || (!inert && !anyIn(defines, needed) && anyIn(uses, users)),
    )
    .map(({ node }) => node);

  const assigned: string[][] = [];
  simple(program, { AssignmentExpression: ({ left }) => void assigned.push(pathOf(left)) });
  return { code: withoutStatements(source, examples), assigned };
}
