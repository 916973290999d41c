// Reads what an assertion compares, so that a failure can give the actual and the expected value.
import type { AnyNode } from 'acorn';
import { calleeOf, isFunction, namesIn } from '../javascript-syntax.ts';
import { MATCHERS } from './matchers.ts';
import { type Assertion, EQUALITY } from './test-calls.ts';

export interface Comparison {
  actual: AnyNode;
  expected?: AnyNode;
  /** What is expected, in words, with `{}` for the expected value. */
  wanted: string;
  /** Whether the expected value uses no variable, so that its source says what it is. */
  constant?: boolean;
}

/** By operator: the words with the actual value on the left, and on the right. */
const RELATIONS: Record<string, [string, string]> = {
  '===': ['{}', '{}'],
  '==': ['{}', '{}'],
  '!==': ['anything but {}', 'anything but {}'],
  '!=': ['anything but {}', 'anything but {}'],
  '<': ['less than {}', 'more than {}'],
  '>': ['more than {}', 'less than {}'],
  '<=': ['at most {}', 'at least {}'],
  '>=': ['at least {}', 'at most {}'],
};

const OPPOSITES: Record<string, string> = {
  ...{ '===': '!==', '==': '!=', '<': '>=', '>': '<=' },
  ...{ '!==': '===', '!=': '==', '>=': '<', '<=': '>' },
};

export const isComparison = (node: AnyNode): boolean =>
  node.type === 'BinaryExpression' && node.operator in RELATIONS;

export const isEqualityCall = (node: AnyNode): boolean => /equal|same|^Object\.is$/i.test(calleeOf(node));

export function isCondition(node: AnyNode): boolean {
  if (node.type === 'LogicalExpression') return isCondition(node.left) && isCondition(node.right);
  if (node.type !== 'UnaryExpression') return isComparison(node);
  // `!function () {}()` only runs its function.
  return (
    node.operator === '!' && !(node.argument.type === 'CallExpression' && isFunction(node.argument.callee))
  );
}

function soleArgument(node: AnyNode, callee: string): AnyNode | undefined {
  if (node.type !== 'CallExpression' || calleeOf(node) !== callee) return undefined;
  const [only, ...others] = node.arguments;
  return others.length === 0 && only?.type !== 'SpreadElement' ? only : undefined;
}

const isFreshObject = ({ type }: AnyNode): boolean =>
  type === 'ArrayExpression' || type === 'ObjectExpression';

/** In the order in which they are evaluated, so the last to be reached is the one that failed. */
export function comparisonsIn(
  { method, values, negated }: Assertion,
  {
    name,
    textOf,
    refuse,
  }: { name: string; textOf: (node: AnyNode) => string; refuse: (reason: string) => never },
): Comparison[] {
  /** How likely a side is to be the one under test. */
  const rank = (node: AnyNode): number => {
    const names = [...namesIn(node)].filter((each) => !/^(?:JSON|Math|undefined|NaN|Infinity)$/.test(each));
    return names.includes(name) ? 3 : names.length === 0 ? 0 : /^(?:exp|want)/i.test(names.join()) ? 1 : 2;
  };

  function between(left: AnyNode, right: AnyNode, [forwards, backwards]: [string, string]): Comparison {
    const [innerLeft, innerRight] = [left, right].map((side) => soleArgument(side, 'JSON.stringify'));
    const [first, second] = innerLeft && innerRight ? [innerLeft, innerRight] : [left, right];
    return rank(second) > rank(first)
      ? { actual: second, expected: first, wanted: backwards, constant: rank(first) === 0 }
      : { actual: first, expected: second, wanted: forwards, constant: rank(second) === 0 };
  }

  function refuseIdentity(sides: AnyNode[], remedy = 'assert.deepStrictEqual'): void {
    if (sides.some(isFreshObject)) refuse(`no value is identical to a new array or object, so use ${remedy}`);
  }

  /** `holds` is whether the test wants the condition to be true. */
  function inCondition(node: AnyNode, holds: boolean, alone = false): Comparison[] {
    if (node.type === 'LogicalExpression' && node.operator === (holds ? '&&' : '||')) {
      return [...inCondition(node.left, holds), ...inCondition(node.right, holds)];
    }
    if (node.type === 'UnaryExpression' && node.operator === '!')
      return holds ? [{ actual: node.argument, wanted: 'false' }] : inCondition(node.argument, true, alone);
    if (holds && node.type === 'CallExpression' && isEqualityCall(node)) {
      const [left, right, ...others] = node.arguments;
      const plain =
        left && right && others.length === 0 && ![left.type, right.type].includes('SpreadElement');
      if (plain && calleeOf(node) !== name) return [between(left, right, ['{}', '{}'])];
    }
    const operator =
      node.type === 'BinaryExpression' ? (holds ? node.operator : OPPOSITES[node.operator]) : '';
    const relation = RELATIONS[operator ?? ''];
    if (!relation || node.type !== 'BinaryExpression') return [{ actual: node, wanted: String(holds) }];
    if (/^[=!]==$/.test(operator ?? '') && alone) refuseIdentity([node.left, node.right]);
    const gap = operator?.startsWith('<') ? soleArgument(node.left, 'Math.abs') : undefined;
    if (gap?.type !== 'BinaryExpression' || gap.operator !== '-')
      return [between(node.left, node.right, relation)];
    const near = `{} to within ${textOf(node.right)}`;
    return [between(gap.left, gap.right, [near, near])];
  }

  const [first, second] = values;
  if (!first || values.some(({ type }) => type === 'SpreadElement')) return [];
  if (['ok', 'never', 'guard'].includes(method)) return inCondition(first, method === 'ok', true);
  const words = MATCHERS[method];
  if (words) {
    if (method === 'toBe' && second) refuseIdentity([second], 'toEqual');
    const wanted = negated ? `anything but ${words}` : words;
    if (words === '{}' && second) return [between(first, second, [wanted, wanted])];
    return [{ actual: first, expected: second, wanted }];
  }
  if (!second) return [];
  if (/^(?:notS|s)trictEqual$/.test(method)) refuseIdentity([first, second]);
  if (method === 'match') return [{ actual: first, expected: second, wanted: 'a match for {}' }];
  if (method !== 'pair' && !EQUALITY.test(method)) return [];
  const wanted = method.startsWith('not') ? 'anything but {}' : '{}';
  return [between(first, second, [wanted, wanted])];
}
