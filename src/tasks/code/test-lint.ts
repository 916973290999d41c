// Finds what is wrong with tests without running them.
import type { AnyNode, Program } from 'acorn';
import { full, fullAncestor } from 'acorn-walk';
import { LIBRARY_GLOBALS } from './library-names.ts';
import {
  calleeOf,
  isFunction,
  namesBoundBy,
  namesDeclaredBy,
  namesIn,
  pathOf,
} from '../javascript-syntax.ts';

/** What any script in the sandbox may name without declaring it. */
export const BUILT_INS =
  `Error EvalError RangeError ReferenceError SyntaxError TypeError URIError AggregateError Array Object
  Function Iterator parseInt parseFloat isNaN isFinite decodeURI decodeURIComponent encodeURI encodeURIComponent escape
  unescape Infinity NaN undefined eval Number Boolean String Math Reflect Symbol globalThis BigInt Date RegExp JSON Proxy
  Map Set WeakMap WeakSet ArrayBuffer Uint8ClampedArray Int8Array Uint8Array Int16Array Uint16Array Int32Array
  Uint32Array BigInt64Array BigUint64Array Float32Array Float64Array DataView Promise WeakRef setTimeout clearTimeout
  setInterval clearInterval setImmediate clearImmediate queueMicrotask performance Intl URL URLSearchParams TextEncoder
  TextDecoder atob btoa DOMException structuredClone arguments console require module exports`.split(/\s+/);
const GLOBALS = [...BUILT_INS, '$test', ...LIBRARY_GLOBALS];

export const SKIPPED = 'a skipped test would not count, so run it or remove it';

export type Refuse = (node: AnyNode, reason: string) => never;

export const isPrint = (node: AnyNode): boolean => /^console\.(?!assert$)\w+$/.test(calleeOf(node));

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
    if (/^x(?:it|test|describe)$/.test(node.name)) refuse(node, SKIPPED);
    refuse(node, `${node.name} is not defined${called ? ` (the function is called ${name})` : ''}`);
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
