// Finds the calls that assert or that declare a test, and refuses those that could not count.
import type { AnyNode, CallExpression, Program } from 'acorn';
import { ancestor, fullAncestor } from 'acorn-walk';
import { CALL, CONTEXT, HOOKS, LIBRARY, pathFinder, SUITES, TESTS } from './library-names.ts';
import { isThrowMatcher, MATCHERS, takesValue, WILDCARDS } from './matchers.ts';
import { PAIR } from './pairs.ts';
import { calleeOf, isFunction, pathOf } from '../javascript-syntax.ts';
import { type Refuse, SKIPPED } from './test-lint.ts';

export interface Assertion {
  kind: 'assertion';
  /** A method of `assert`, a matcher, one of `$test`, or `helper` for given code that throws. */
  method: string;
  /** The actual value first, where there is one. */
  values: CallExpression['arguments'];
  negated?: boolean;
  /** It waits for its value, as `.resolves` and `.rejects` do. */
  settles?: boolean;
}

export interface Declaration {
  kind: 'test' | 'suite' | 'hook';
  body: AnyNode;
  /** The place of the body's `done` parameter, or -1. */
  doneAt: number;
}

export type TestCall = Assertion | Declaration;
export type TestCalls = ReadonlyMap<AnyNode | undefined, TestCall>;

export interface Given {
  name: string;
  helpers: readonly string[];
  /** The helpers that assert or throw. */
  checkers: readonly string[];
}

export const EQUALITY = /^(?:not)?(?:deep)?(?:strict)?equal$/i;
const METHODS = `ok fail equal notEqual strictEqual notStrictEqual deepEqual notDeepEqual deepStrictEqual
  notDeepStrictEqual throws doesNotThrow rejects doesNotReject match doesNotMatch ifError`.split(/\s+/);
const SKIPPING = ['skip', 'todo', 'skipIf', 'runIf'];
const VARIANT = /^(?:only|concurrent|sequential|each\.\(\))?$/;
const DONE = /^(?:done|cb|callback|next|finish|finished)$/;

type Complain = (reason: string) => never;

const hasSpread = (values: readonly AnyNode[]): boolean =>
  values.some(({ type }) => type === 'SpreadElement');

/** Whether the call that `ancestors` end in stands as a value, as in `assert(f(1)) === 2`. */
function isCompared(ancestors: AnyNode[]): boolean {
  const user = ancestors.findLast((node, at) => at < ancestors.length - 1 && node.type !== 'AwaitExpression');
  if (user?.type === 'MemberExpression')
    return !/^(?:then|catch|finally)$/.test(pathOf(user.property).join());
  return user?.type === 'BinaryExpression' || calleeOf(user) === PAIR;
}

function readAssert(call: CallExpression, members: string[], complain: Complain): Assertion | undefined {
  // Such as `assert.rejects(…).then(…)`.
  if (members.includes(CALL)) return undefined;
  const method = members.filter((member) => member !== 'strict').join('.') || 'ok';
  if (!METHODS.includes(method)) complain(`assert.${method} is not available`);
  const needs = method === 'fail' ? 0 : EQUALITY.test(method) || /match/i.test(method) ? 2 : 1;
  const values = call.arguments;
  if (values.length < needs && !hasSpread(values))
    complain(`it needs ${needs === 1 ? 'a value' : 'two values'}`);
  return { kind: 'assertion', method, values };
}

function readExpect(
  ancestors: AnyNode[],
  call: CallExpression,
  path: string[],
  complain: Complain,
): Assertion | undefined {
  const members = path[0] === 'soft' ? path.slice(1) : path;
  const [first = CALL, ...chain] = members;
  if (first !== CALL) {
    const known = [...WILDCARDS, 'assertions', 'hasAssertions'].includes(members.join('.'));
    return known ? undefined : complain(`expect.${members.join('.')} is not available`);
  }
  if (members.length === 0) {
    const user = ancestors.findLast((node) => node !== call && node.type !== 'MemberExpression');
    const isCalled = user?.type === 'CallExpression' && user.start === call.start;
    return isCalled ? undefined : complain('it needs a matcher that is called, such as .toBe(true)');
  }
  if (chain.includes(CALL)) return undefined;
  const settles = /^re(?:solves|jects)$/.test(chain[0] ?? '');
  const negated = chain[Number(settles)] === 'not';
  const method = chain.slice(Number(settles) + Number(negated)).join('.');
  if (!Object.hasOwn(MATCHERS, method)) complain(`the matcher ${method} is not available`);
  if (takesValue(method) && call.arguments.length === 0) complain(`${method} needs a value`);
  if (!takesValue(method) && !isThrowMatcher(method) && call.arguments.length > 0)
    complain(`${method} takes no value, so use toEqual`);
  let opening: AnyNode = call.callee;
  while (opening.type === 'MemberExpression') opening = opening.object;
  const [actual] = opening.type === 'CallExpression' ? opening.arguments : [];
  if (!actual) complain('expect needs a value');
  return { kind: 'assertion', method, values: [actual, ...call.arguments], negated, settles };
}

function doneParameter(body: AnyNode, hasRow: boolean, complain: Complain): number {
  const names = 'params' in body ? body.params.map((parameter) => pathOf(parameter).join()) : [];
  const last = names.at(-1);
  if (!last) return -1;
  let [used, called] = [false, false];
  ancestor(body, {
    Identifier(node, _state, ancestors) {
      const parent = ancestors.at(-2);
      used ||= node.name === last;
      called ||= node.name === last && parent?.type === 'CallExpression' && parent.callee === node;
    },
  });
  if (DONE.test(last) && !used && !hasRow) complain(`it never calls ${last}`);
  return DONE.test(last) || (!hasRow && (called || names.length > 1)) ? names.length - 1 : -1;
}

function readDeclaration(
  call: CallExpression,
  [root = '', ...members]: string[],
  complain: Complain,
): Declaration | undefined {
  const variant = members.join('.').replace(/^(?:only|concurrent)\.each\b/, 'each');
  if (members.some((member) => SKIPPING.includes(member))) complain(SKIPPED);
  if (members[0] === CALL) return undefined;
  if (variant === 'each') {
    const [table] = call.arguments;
    const isEmpty = table?.type === 'ArrayExpression' && table.elements.length === 0;
    return isEmpty ? complain('its table is empty') : undefined;
  }
  if (!VARIANT.test(variant)) complain(`${root}.${variant} is not available`);
  const options = call.arguments.flatMap((value) =>
    value.type === 'ObjectExpression' ? value.properties : [],
  );
  const skips = options.some(
    (option) =>
      option.type === 'Property' &&
      SKIPPING.includes(pathOf(option.key).join()) &&
      !(option.value.type === 'Literal' && !option.value.value),
  );
  if (skips) complain(SKIPPED);
  const kind = HOOKS.includes(root) ? 'hook' : SUITES.includes(root) ? 'suite' : 'test';
  const body =
    call.arguments.findLast(isFunction) ??
    call.arguments
      .slice(kind === 'hook' ? 0 : 1)
      .find(({ type }) => !/^(?:Literal|ObjectExpression)$/.test(type)) ??
    complain('it has no function to run');
  return { kind, body, doneAt: doneParameter(body, variant.startsWith('each'), complain) };
}

export function findTestCalls(
  program: Program,
  { name, helpers, checkers }: Given,
  refuse: Refuse,
): TestCalls {
  const pathTo = pathFinder(program, [name, ...helpers]);

  function read(call: CallExpression, ancestors: AnyNode[]): TestCall | undefined {
    const complain: Complain = (reason) => refuse(call, reason);
    const callee = calleeOf(call);
    if (callee.startsWith('$test.'))
      return { kind: 'assertion', method: callee.slice(6), values: call.arguments };
    const path = pathTo(call.callee, ancestors);
    if (!path && callee.includes('.should.')) complain('the should style is not available');
    if (!path) {
      const statement = ancestors.slice(0, -1).findLast(({ type }) => type !== 'AwaitExpression');
      const checks = checkers.includes(callee) && statement?.type === 'ExpressionStatement';
      return checks ? { kind: 'assertion', method: 'helper', values: call.arguments } : undefined;
    }
    const [root = '', ...members] = path;
    if (root === 'assert' && isCompared(ancestors))
      complain('assert gives no value, so make the comparison inside its brackets');
    if (root === 'assert') return readAssert(call, members, complain);
    if (root === 'expect') return readExpect(ancestors, call, members, complain);
    if ([...TESTS, ...SUITES, ...HOOKS].includes(root)) return readDeclaration(call, path, complain);
    if (SKIPPING.includes(members.join())) complain(SKIPPED);
    if (root === CONTEXT && /^(?:plan|diagnostic)?$/.test(members.join())) return undefined;
    const source = root === LIBRARY ? ' from that module' : '';
    return complain(`${callee || members.join('.')}${source} is not available`);
  }

  const calls = new Map<AnyNode, TestCall>();
  fullAncestor(program, (node, _state, ancestors) => {
    const call = node.type === 'CallExpression' && read(node, ancestors);
    if (call) calls.set(node, call);
  });
  return calls;
}
