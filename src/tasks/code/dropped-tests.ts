// Refuses what is meant as a test, but could never fail an answer.
import type { AnyNode } from 'acorn';
import { full } from 'acorn-walk';
import { isComparison, isCondition } from './claims.ts';
import { calleeOf, namesBoundBy, pathOf, withoutAwait } from '../javascript-syntax.ts';
import { isThrowMatcher } from './matchers.ts';
import type { Assertion, TestCalls } from './test-calls.ts';
import { type Flow, rootOf, type Unit, unitsAround } from './test-flow.ts';
import { isPrint, type Refuse } from './test-lint.ts';

const ALWAYS_TRUE = /^(?:TemplateLiteral|(?:Array|Object|Function|ArrowFunction)Expression)$/;

function isAlwaysTrue(node: AnyNode): boolean {
  if (node.type === 'LogicalExpression') return node.operator === '||' && isAlwaysTrue(node.right);
  if (node.type === 'SequenceExpression') return node.expressions.slice(-1).some(isAlwaysTrue);
  if (node.type === 'ConditionalExpression') return [node.consequent, node.alternate].every(isAlwaysTrue);
  if (node.type === 'CallExpression' && node.callee.type === 'MemberExpression')
    return /^(?:map|filter)$/.test(pathOf(node.callee.property).join());
  // `assert(true)` marks a branch that should be taken.
  if (node.type === 'Literal') return Boolean(node.value) && node.value !== true;
  return ALWAYS_TRUE.test(node.type) || (node.type === 'UnaryExpression' && node.operator === 'typeof');
}

const isOrdering = (node: AnyNode): boolean =>
  node.type === 'BinaryExpression' && /^[<>]=?$/.test(node.operator);

/** Whether it is a value such as `8`, `-1`, `[2]` or `"8"`, which nobody would give as a message. */
const isNoMessage = (node: AnyNode): boolean =>
  node.type === 'Literal'
    ? typeof node.value !== 'string' || /^-?[\d.]+$/.test(node.value)
    : /^(?:Array|Object|Unary)Expression$/.test(node.type);

/** Why an assertion says something other than what was meant. */
function flawIn({ method, values: [first, second], settles }: Assertion, name: string): string | undefined {
  if (!first) return undefined;
  const takesFunction = method === 'throws' || (isThrowMatcher(method) && !settles);
  if (takesFunction && calleeOf(first) === name)
    return `the call would throw before the test could see it, so write () => ${name}(…)`;
  if (method !== 'ok') return undefined;
  if (first.type === 'AssignmentExpression') return 'it assigns with =, so compare with ===';
  if (isAlwaysTrue(first)) return 'its first value is always true';
  if (first.type === 'BinaryExpression' && isOrdering(first) && isOrdering(first.left))
    return 'JavaScript does not chain comparisons, so join them with &&';
  return second && !isCondition(first) && isNoMessage(second)
    ? 'its second value is only a message, so compare the two with assert.deepStrictEqual'
    : undefined;
}

/** A list of lists or of objects, as cases are written. */
const isTable = (node: AnyNode | null | undefined): boolean =>
  node?.type === 'ArrayExpression' && /^(?:Array|Object)Expression$/.test(node.elements[0]?.type ?? '');

export function refuseDropped(
  source: string,
  flow: Flow,
  calls: TestCalls,
  name: string,
  refuse: Refuse,
): void {
  const { readers, derived, asserting, checked } = flow;
  const units = [...flow.units.values()].toSorted((a, b) => a.node.start - b.node.start);
  const lastAssertion = units.findLast(
    (unit) => asserting.has(unit) && unit.node.type === 'ExpressionStatement',
  );
  const declared = new Set(units.flatMap(({ declares }) => declares));
  const testBodies = new Set(
    [...calls.values()].flatMap((call) => (call.kind === 'test' ? [call.body] : [])),
  );
  const printers = new Set(units.filter(({ node }) => isPrint(node)).flatMap(unitsAround));
  const unchecked = `nothing checks its result, so assert on it or write ${name}(input) => output`;

  /** The comparisons, and the calls of the function. */
  function resultsIn(root: AnyNode): AnyNode[] {
    const found: AnyNode[] = [];
    full(root, (node) => void ((isComparison(node) || calleeOf(node) === name) && found.push(node)));
    return found;
  }

  const textOf = ({ start, end }: AnyNode): string => source.slice(start, end);
  const assertions = [...calls.values()].filter((call) => call.kind === 'assertion');
  const asserted = new Set(assertions.flatMap(({ values }) => values.flatMap(resultsIn)).map(textOf));

  /** A print that only shows what an assertion checks. */
  function isEcho({ node, compares }: Unit): boolean {
    const results = resultsIn(node);
    return (
      (compares ? results.some(isComparison) : results.length > 0) &&
      results.every((each) => asserted.has(textOf(each)))
    );
  }

  function isUnused({ node, declares }: Unit): boolean {
    const parts = node.type === 'VariableDeclaration' ? node.declarations : [];
    const holdsTests =
      declares.some((each) => asserting.has(each) && (derived.has(each) || /^(?:test|check)/.test(each))) ||
      parts.some(({ init }) => isTable(init));
    return holdsTests && !declares.some((each) => readers.has(each));
  }

  /** A call that is made for its effect or to see whether it throws, or that hands a result to a parameter such as `resolve`. */
  function prepares(unit: Unit): boolean {
    const { node, owner } = unit;
    if (node.type !== 'ExpressionStatement') return false;
    const call = withoutAwait(node.expression);
    // As in `this.sum = add(1, 2)`, which no name follows.
    if (call.type === 'AssignmentExpression') return rootOf(call.left) === undefined;
    const around = [unit, ...unitsAround(unit)];
    const parameters = around.flatMap(({ owner }) => (owner && 'params' in owner ? owner.params : []));
    if (parameters.flatMap(namesBoundBy).includes(calleeOf(call))) return true;
    const attempt = around.find((each) => each.node.type === 'TryStatement');
    const isFollowed = (owner && !testBodies.has(owner)) || node.start < (lastAssertion?.node.end ?? 0);
    return calleeOf(call) === name && !printers.has(unit) && (attempt ? checked.has(attempt) : isFollowed);
  }

  function faultOf(unit: Unit): string | undefined {
    const { node, reads, declares, compares } = unit;
    const call = calls.get(node);
    if (call?.kind === 'test' && !asserting.has(unit)) return 'it holds no assertion';
    if (isUnused(unit)) return `${declares.join(', ')} is never ${asserting.has(unit) ? 'called' : 'used'}`;
    const isOwnAssert =
      declares.includes('assert') && !asserting.has(unit) && !reads.has('require') && !reads.has('console');
    if (isOwnAssert) return 'this assert never throws, so no test that uses it could fail';
    const usesResult = [...reads].some((each) => derived.has(each));
    if (isPrint(node))
      return (reads.has(name) || (usesResult && compares)) && !isEcho(unit)
        ? `it only prints, so assert on the result or write ${name}(input) => output`
        : undefined;
    if (checked.has(unit) || prepares(unit)) return undefined;
    const callee = node.type === 'ExpressionStatement' ? calleeOf(withoutAwait(node.expression)) : '';
    const handsOn = declared.has(callee) && !derived.has(callee);
    return reads.has(name) || (usesResult && (compares || handsOn)) ? unchecked : undefined;
  }

  for (const [node, call] of calls) {
    const flaw = call.kind === 'assertion' && flawIn(call, name);
    if (node && flaw) refuse(node, flaw);
  }
  for (const unit of units) {
    const fault = faultOf(unit);
    if (fault) refuse(unit.node, fault);
  }
}
