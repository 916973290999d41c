// Finds what is wrong with tests without running them.
import type { AnyNode, Program } from 'acorn';
import { full, fullAncestor } from 'acorn-walk';
import { requiredBy } from './imports.ts';
import {
  calleeOf,
  isFunction,
  namesBoundBy,
  namesDeclaredBy,
  namesIn,
  pathOf,
} from '../javascript-syntax.ts';

const GLOBALS =
  `Error EvalError RangeError ReferenceError SyntaxError TypeError URIError AggregateError Array Object
  Function Iterator parseInt parseFloat isNaN isFinite decodeURI decodeURIComponent encodeURI encodeURIComponent escape
  unescape Infinity NaN undefined eval Number Boolean String Math Reflect Symbol globalThis BigInt Date RegExp JSON Proxy
  Map Set WeakMap WeakSet ArrayBuffer Uint8ClampedArray Int8Array Uint8Array Int16Array Uint16Array Int32Array
  Uint32Array BigInt64Array BigUint64Array Float32Array Float64Array DataView Promise WeakRef setTimeout clearTimeout
  structuredClone arguments console assert require module exports test it describe $test`.split(/\s+/);

export const EQUALITY = /^(?:not)?(?:deep)?(?:strict)?equal$/i;
const METHODS = `ok fail equal notEqual strictEqual notStrictEqual deepEqual notDeepEqual deepStrictEqual
  notDeepStrictEqual throws doesNotThrow rejects doesNotReject match doesNotMatch`.split(/\s+/);

export type Refuse = (node: AnyNode, reason: string) => never;

/** Gives the `assert` method that a call uses under any name, `ok` for `console.assert`, and nothing for other calls. */
export function assertionFinder(program: Program, refuse: Refuse): (node: AnyNode) => string | undefined {
  const aliases = new Map<string, string[]>([['assert', []]]);
  function membersOf(node: AnyNode): string[] | undefined {
    const required = requiredBy(node);
    if (required) return /^assert(\/strict)?$/.test(required.module) ? required.members : undefined;
    const [root = '', ...rest] = pathOf(node);
    if (root === 'console' && rest.join() === 'assert') return [];
    return aliases.get(root)?.concat(rest);
  }
  full(program, (node) => {
    const members = node.type === 'VariableDeclarator' && node.init ? membersOf(node.init) : undefined;
    if (node.type !== 'VariableDeclarator' || !members) return;
    if (node.id.type === 'Identifier') aliases.set(node.id.name, members);
    for (const part of node.id.type === 'ObjectPattern' ? node.id.properties : []) {
      if (part.type === 'Property') aliases.set(pathOf(part.value).join(), [...members, ...pathOf(part.key)]);
    }
  });

  return (node) => {
    if (node.type !== 'CallExpression') return undefined;
    if (calleeOf(node) === '$test.pair') return 'pair';
    const members = membersOf(node.callee)?.filter((member) => member !== 'strict');
    if (!members) return undefined;
    const method = members.join('.') || 'ok';
    if (!METHODS.includes(method)) refuse(node, `assert.${method} is not available`);
    const needs = method === 'fail' ? 0 : EQUALITY.test(method) || /match/i.test(method) ? 2 : 1;
    if (node.arguments.length < needs && node.arguments.every(({ type }) => type !== 'SpreadElement')) {
      refuse(node, `it needs ${needs === 1 ? 'a value' : 'two values'}`);
    }
    return method;
  };
}

/** Every name that is declared anywhere, whatever its scope. */
export function declaredAnywhere(program: AnyNode): Set<string> {
  const names: string[] = [];
  full(program, (node) => {
    names.push(...namesDeclaredBy(node));
    if ('params' in node && isFunction(node)) names.push(...node.params.flatMap(namesBoundBy));
    if (node.type === 'FunctionExpression' || node.type === 'ClassExpression')
      names.push(...namesBoundBy(node.id));
    if (node.type === 'CatchClause') names.push(...namesBoundBy(node.param));
  });
  return new Set(names);
}

/** The names that sloppy code assigns to without declaring them. */
export function assignedAnywhere(program: Program): string[] {
  const names: string[] = [];
  full(program, (node) => {
    const assigns = node.type === 'AssignmentExpression' && node.operator === '=';
    const loops = node.type === 'ForOfStatement' || node.type === 'ForInStatement';
    if ((assigns || loops) && node.left.type !== 'VariableDeclaration')
      names.push(...namesBoundBy(node.left));
  });
  return names;
}

export function refuseUndefinedNames(
  program: Program,
  known: Set<string>,
  name: string,
  refuse: Refuse,
): void {
  fullAncestor(program, (node, _state, ancestors) => {
    if (node.type !== 'Identifier' || known.has(node.name) || GLOBALS.includes(node.name)) return;
    const parent = ancestors.at(-2);
    if (parent?.type === 'UnaryExpression' && parent.operator === 'typeof') return;
    const called = parent?.type === 'CallExpression' && parent.callee === node;
    const hint = node.name === 'expect' ? 'use assert' : `the function is called ${name}`;
    refuse(node, `${node.name} is not defined${called ? ` (${hint})` : ''}`);
  });
}

/** A top-level statement that reads a `let` or a `const` from further down. */
export function refuseEarlyUse({ body }: Program, refuse: Refuse): void {
  const later = new Set(
    body.flatMap((node) =>
      node.type === 'VariableDeclaration' && node.kind !== 'var' ? namesDeclaredBy(node) : [],
    ),
  );
  for (const statement of body) {
    const own = declaredAnywhere(statement);
    fullAncestor(statement, (node, _state, ancestors) => {
      if (node.type !== 'Identifier' || !later.has(node.name) || own.has(node.name)) return;
      const deferred = ancestors.some((each) => isFunction(each) || each.type === 'ClassBody');
      if (!deferred) refuse(node, `${node.name} is used before it is defined`);
    });
    for (const name of namesDeclaredBy(statement)) later.delete(name);
  }
}

/**
 * A last line such as `testFoo()` that names nothing, in tests whose own functions are all called.
 * It can hold no test back, so it is left out and not refused.
 */
export function strayRunner(program: Program, known: Set<string>): AnyNode | undefined {
  const last = program.body.at(-1);
  const call = last?.type === 'ExpressionStatement' ? last.expression : undefined;
  if (call?.type !== 'CallExpression' || call.arguments.length > 0) return undefined;
  const [called = ''] = pathOf(call.callee);
  const own = program.body.flatMap(namesDeclaredBy);
  const used = program.body.flatMap((node) => (namesDeclaredBy(node).length > 0 ? [] : [...namesIn(node)]));
  const stray = /^test./.test(called) && !known.has(called);
  return stray && own.length > 0 && own.every((each) => used.includes(each)) ? last : undefined;
}
