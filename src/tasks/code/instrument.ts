// Wraps the assertions, and the statements beside them, in calls that report on each.
import type { AnyNode, CallExpression, Program } from 'acorn';
import { fullAncestor, simple } from 'acorn-walk';
import { type Comparison, comparisonsIn, isCondition } from './claims.ts';
import {
  applyEdits,
  calleeOf,
  type Edit,
  isFunction,
  lineOf,
  namesBoundBy,
  namesIn,
  withoutAwait,
} from '../javascript-syntax.ts';
import { isAwaited, isCertain } from './must-run.ts';
import type { Assertion, Declaration, TestCalls } from './test-calls.ts';
import { type Flow, rootOf } from './test-flow.ts';
import type { Refuse } from './test-lint.ts';

/** An assertion, or a statement beside one. What it throws fails it alone. */
export interface Step {
  line: number;
  text: string;
  asserts: boolean;
  /** An assertion that waits to be called back, so that its not running is a failure. */
  awaited: boolean;
  /** An assertion that runs whatever the answer does, so that its not running is the tests' own fault. */
  certain: boolean;
  /** One of the tests as a person counts them: an assertion, or a call of a helper that makes it. */
  listed: boolean;
  /** It uses no variable, so if it throws before it calls the function, it is itself at fault. */
  standalone: boolean;
  /** What it expects of a call, for when the call throws before the expected value is worked out. */
  expects?: string;
}

export interface Claim {
  /** The source of the actual value. */
  subject: string;
  wanted: string;
  /** The step that gave the subject's variable its value. */
  origin?: number;
}

export interface Instrumented {
  code: string;
  steps: Step[];
  claims: Claim[];
}

/** What is known of the tests before they are wrapped. */
interface Reading {
  name: string;
  /** The names that the tests and the helpers declare. */
  variables: Set<string>;
  calls: TestCalls;
  flow: Flow;
  refuse: Refuse;
}

interface Wrap {
  node: AnyNode;
  before: string;
  after: string;
}

/** Whether `node` awaits or yields, not counting the functions within it. */
function suspends(node: AnyNode, type: 'AwaitExpression' | 'YieldExpression'): boolean {
  let found = false;
  fullAncestor(
    node,
    (inner, _state, ancestors) => (found ||= inner.type === type && !ancestors.some(isFunction)),
  );
  return found;
}

/** The calls such as `same(add(1, 2), 3)`, of a function of the tests' own that asserts. */
function findHelperCalls(program: Program, calls: TestCalls, { asserting }: Flow): Set<AnyNode> {
  const found = new Set<AnyNode>();
  fullAncestor(program, (node, _state, ancestors) => {
    if (node.type !== 'CallExpression' || calls.has(node) || node.arguments.some(isFunction)) return;
    const isAlone = /^(?:Expression|Return)Statement$|^(?:ArrowFunction|Await)Expression$/.test(
      ancestors.at(-2)?.type ?? '',
    );
    if (isAlone && node.arguments.length > 0 && asserting.has(rootOf(node))) found.add(node);
  });
  return found;
}

function wrapped(source: string, wraps: readonly Wrap[]): string {
  // Outer wraps open first and close last. Of two around one node, the later is the outer.
  const nested = wraps
    .toReversed()
    .toSorted((a, b) => a.node.start - b.node.start || b.node.end - a.node.end);
  const insert = (at: number, text: string): Edit => ({ start: at, end: at, text });
  return applyEdits(source, [
    ...nested.toReversed().map(({ node, after }) => insert(node.end, after)),
    ...nested.map(({ node, before }) => insert(node.start, before)),
  ]);
}

export function instrument(source: string, program: Program, reading: Reading): Instrumented {
  const { name, variables, calls, flow, refuse } = reading;
  const textOf = ({ start, end }: Pick<AnyNode, 'start' | 'end'>): string =>
    source.slice(start, end).replace(/\s+/g, (gap) => (gap.includes('\n') ? ' ' : gap));
  const [steps, claims, wraps]: [Step[], Claim[], Wrap[]] = [[], [], []];
  const origins = new Map<string, number>();

  function addStep(node: AnyNode, step: Partial<Step>): number {
    const standalone = step.standalone ?? ![...namesIn(node)].some((each) => variables.has(each));
    const plain = { asserts: false, awaited: false, certain: false, listed: false };
    return (
      steps.push({ line: lineOf(node), text: step.text ?? textOf(node), ...plain, standalone, ...step }) - 1
    );
  }

  function wrapStep(node: AnyNode, step: Partial<Step>, waits = suspends(node, 'AwaitExpression')): number {
    const id = addStep(node, step);
    const before = waits ? `await $test.waitFor(${id}, async () => (` : `$test.step(${id}, () => (`;
    if (!suspends(node, 'YieldExpression')) wraps.push({ node, before, after: '))' });
    return id;
  }

  function expectedOfCall(comparison?: Comparison): string | undefined {
    if (!comparison?.constant || !comparison.expected) return undefined;
    const { actual, expected, wanted } = comparison;
    return calleeOf(withoutAwait(actual)) === name ? wanted.replace('{}', () => textOf(expected)) : undefined;
  }

  function wordsFor(call: CallExpression, { method, values }: Assertion): string {
    const sides = values.map(textOf);
    if (method === 'pair') return sides.join(' => ').replace(/^await /, '');
    return method === 'never' || method === 'guard' ? `if (${sides.join()}) throw` : textOf(call);
  }

  const helperCalls = findHelperCalls(program, calls, flow);
  const helpers = new Set([...helperCalls].map(rootOf));
  const isInHelper = (ancestors: AnyNode[]): boolean =>
    ancestors.some((node) => flow.units.get(node)?.declares.some((each) => helpers.has(each)));

  function addAssertion(call: CallExpression, assertion: Assertion, ancestors: AnyNode[]): void {
    const comparisons = comparisonsIn(assertion, { name, textOf, refuse: (reason) => refuse(call, reason) });
    const awaited = isAwaited(ancestors, assertion, flow, name);
    wrapStep(call, {
      ...{ text: wordsFor(call, assertion), expects: expectedOfCall(comparisons[0]), asserts: true, awaited },
      certain: !awaited && isCertain(ancestors, assertion, flow),
      listed: !isInHelper(ancestors),
    });
    for (const { actual, expected, wanted } of comparisons) {
      const origin = [...namesIn(actual)].map((each) => origins.get(each)).find((step) => step !== undefined);
      const id = claims.push({ subject: textOf(actual).replace(/^await /, ''), wanted, origin }) - 1;
      wraps.push({ node: actual, before: `$test.actual(${id}, (`, after: '))' });
      if (expected) wraps.push({ node: expected, before: `$test.expected(${id}, (`, after: '))' });
    }
    // Only its value tells whether the second argument of `assert(f(x), y)` was meant as the result.
    const [first, message] = assertion.method === 'ok' && comparisons[0] ? assertion.values : [];
    const isResult =
      first && !isCondition(first) && /^(?:Identifier|CallExpression)$/.test(withoutAwait(first).type);
    if (isResult && message && comparisons[0]?.actual === first)
      wraps.push({ node: message, before: '$test.message((', after: '))' });
  }

  function addDeclaration(call: CallExpression, { body, doneAt }: Declaration): void {
    const text = `${textOf({ start: call.start, end: body.start })}…)`;
    const id = addStep(call, { text, standalone: false });
    wraps.push({ node: body, before: `$test.body(${id}, ${doneAt}, (`, after: '))' });
  }

  const asserts = (node: AnyNode): boolean =>
    node.type === 'ExpressionStatement' &&
    (calls.get(withoutAwait(node.expression))?.kind === 'assertion' ||
      helperCalls.has(withoutAwait(node.expression)));
  const holdingAssertions = new Set<AnyNode | undefined>([program]);
  simple(program, {
    BlockStatement(block) {
      if (block.body.some(asserts)) holdingAssertions.add(block);
    },
  });

  fullAncestor(program, (node, _state, ancestors) => {
    const call = calls.get(node);
    if (call && node.type === 'CallExpression') {
      if (call.kind === 'assertion') addAssertion(node, call, ancestors);
      else addDeclaration(node, call);
    }
    if (helperCalls.has(node) && !isInHelper(ancestors)) addStep(node, { listed: true });
    // Inside a `try`, the tests expect to see what is thrown.
    const parent = ancestors.at(-2);
    if (!holdingAssertions.has(parent) || ancestors.some(({ type }) => type === 'TryStatement')) return;
    if (node.type === 'ExpressionStatement' && node.directive === undefined) {
      const { expression } = node;
      if (calls.has(withoutAwait(expression))) return;
      // Async test functions run one after another, even where nothing awaits them.
      const startsTests =
        parent === program && expression.type === 'CallExpression' && calleeOf(expression) !== name;
      const id = wrapStep(expression, {}, startsTests || undefined);
      if (expression.type === 'AssignmentExpression')
        for (const each of namesBoundBy(expression.left)) origins.set(each, id);
    }
    for (const { id, init } of node.type === 'VariableDeclaration' ? node.declarations : []) {
      if (!init || isFunction(init) || !namesIn(init).has(name)) continue;
      const step = wrapStep(init, {});
      for (const each of namesBoundBy(id)) origins.set(each, step);
    }
  });

  return { code: wrapped(source, wraps), steps, claims };
}
