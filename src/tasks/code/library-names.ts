// Tells which part of a test library an expression names, under whatever name it was imported.
import type { AnyNode, Program } from 'acorn';
import { full } from 'acorn-walk';
import { requiredBy } from './imports.ts';
import { isFunction, namesBoundBy, namesDeclaredBy, pathOf } from '../javascript-syntax.ts';

export const TESTS = ['test', 'it'];
export const SUITES = ['describe', 'suite', 'context'];
export const HOOKS = ['before', 'after', 'beforeAll', 'afterAll', 'beforeEach', 'afterEach'];
export const LIBRARY_GLOBALS = [...TESTS, ...SUITES, ...HOOKS, 'expect', 'assert'];

/** The path of a test's first parameter, which is `done` or a context, and that of a module full of globals. */
export const [CONTEXT, LIBRARY] = ['t', 'library'];
/** In a path, a call or a tagged template. */
export const CALL = '()';

export const MODULES = new Map([
  ['assert', 'assert'],
  ['assert/strict', 'assert'],
  ['test', 'test'],
  ...['vitest', '@jest/globals', 'bun:test', 'mocha'].map((module) => [module, LIBRARY] as const),
]);

/** No library has a longer one, and a long chain must not be read again from each of its links. */
const MAX_PATH = 8;

/** `ancestors` are those of the place where the expression stands. */
export type PathFinder = (node: AnyNode, ancestors: readonly AnyNode[]) => string[] | undefined;

/** `t.test` and `test.describe` are the globals of those names. Vitest's `assert` is not Node's. */
function shortened(path: string[]): string[] {
  const [owner = '', member = ''] = path;
  if (owner === 'console') return path.slice(1);
  const isGlobal = LIBRARY_GLOBALS.includes(member) && (member !== 'assert' || owner === CONTEXT);
  return isGlobal && [CONTEXT, LIBRARY, ...TESTS].includes(owner) ? shortened(path.slice(1)) : path;
}

/**
 * Gives `['expect', '()', 'not', 'toBe']` for `expect(x).not.toBe`, and nothing for the tests' own code.
 * `given` are the names of the function and its helpers.
 */
export function pathFinder(program: Program, given: readonly string[]): PathFinder {
  const aliases = new Map(
    LIBRARY_GLOBALS.filter((name) => !given.includes(name)).map((name) => [name, [name]]),
  );

  function parameterPath(name: string, ancestors: readonly AnyNode[], at: number): string[] | undefined {
    const [call, body] = [ancestors[at - 1], ancestors[at]];
    const first = body && 'params' in body ? body.params[0] : undefined;
    if (call?.type !== 'CallExpression' || !namesBoundBy(first).includes(name)) return undefined;
    const [root = '', ...rest] = find(call.callee, ancestors.slice(0, at - 1)) ?? [];
    if (![...TESTS, ...HOOKS].includes(root) || rest.includes('each')) return undefined;
    return first?.type === 'Identifier' ? [CONTEXT] : [CONTEXT, name];
  }

  function rootPath(name: string, ancestors: readonly AnyNode[]): string[] | undefined {
    // An `assert` of the tests' own is still an assertion.
    if (name === 'assert' && !given.slice(0, 1).includes(name)) return aliases.get(name) ?? [name];
    const at = ancestors.findLastIndex(
      (node) => isFunction(node) && 'params' in node && node.params.flatMap(namesBoundBy).includes(name),
    );
    return at < 0 ? aliases.get(name) : parameterPath(name, ancestors, at);
  }

  const find: PathFinder = (node, ancestors) => {
    const members: string[] = [];
    for (let link = node; members.length < MAX_PATH;) {
      const required = link.type === 'CallExpression' && requiredBy(link);
      let root: string[] | undefined;
      if (required) root = MODULES.has(required.module) ? [MODULES.get(required.module) ?? ''] : undefined;
      else if (link.type === 'Identifier') {
        const asserts = link.name === 'console' && members[0] === 'assert';
        root = asserts ? [link.name] : rootPath(link.name, ancestors);
      } else if (link.type === 'MemberExpression' && !link.computed) {
        members.unshift(...pathOf(link.property));
        link = link.object;
        continue;
      } else if (link.type === 'CallExpression' || link.type === 'TaggedTemplateExpression') {
        members.unshift(CALL);
        link = link.type === 'CallExpression' ? link.callee : link.tag;
        continue;
      }
      return root && shortened([...root, ...members]);
    }
    return undefined;
  };

  const imported = new Map<string, string[]>();
  const declared: string[] = [];
  full(program, (node) => {
    declared.push(...namesDeclaredBy(node));
    const path = node.type === 'VariableDeclarator' && node.init ? find(node.init, []) : undefined;
    if (node.type !== 'VariableDeclarator' || !path || path.includes(CALL)) return;
    const parts = node.id.type === 'ObjectPattern' ? node.id.properties : [];
    const bound = parts.flatMap((part): [string, string[]][] =>
      part.type === 'Property' ? [[pathOf(part.value).join(), [...path, ...pathOf(part.key)]]] : [],
    );
    if (node.id.type === 'Identifier') bound.push([node.id.name, path]);
    for (const [name, own] of bound) for (const map of [aliases, imported]) map.set(name, own);
  });
  for (const name of declared) if (!imported.has(name)) aliases.delete(name);
  return find;
}
