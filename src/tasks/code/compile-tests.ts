// Turns tests as typed into code that reports on each assertion, or refuses them by line.
import type { AnyNode, Program } from 'acorn';
import { fullAncestor, simple } from 'acorn-walk';
import { InputError } from '../../errors.ts';
import { type Comparison, comparisonsIn } from './claims.ts';
import { plainHelpers, withoutModuleSyntax } from './imports.ts';
import { BrokenTest, rewritePairs } from './pairs.ts';
import { plainStatements } from './plain-tests.ts';
import type { CodeProblem } from './problem.ts';
import {
  applyEdits,
  calleeOf,
  type Edit,
  isFunction,
  lineOf,
  namesBoundBy,
  namesIn,
  parseProgram,
  pathOf,
  syntaxProblem,
  withoutAwait,
} from '../javascript-syntax.ts';
import {
  assertionFinder,
  assignedAnywhere,
  declaredAnywhere,
  type Refuse,
  refuseEarlyUse,
  refuseUndefinedNames,
} from './test-lint.ts';

/** An assertion, or a statement beside one. What it throws fails it alone. */
export interface Step {
  line: number;
  text: string;
  asserts: boolean;
  /** An assertion that waits to be called back, so that its not running is a failure. */
  awaited: boolean;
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

export interface CompiledTests {
  /** The tests as typed. */
  source: string;
  code: string;
  steps: Step[];
  claims: Claim[];
}

const CONDITIONAL = /^(?:If|Try|Switch|For\w*|While|DoWhile)Statement$|^(?:Conditional|Logical)Expression$/;

/** Whether `node` awaits or yields, not counting the functions within it. */
function suspends(node: AnyNode, type: 'AwaitExpression' | 'YieldExpression'): boolean {
  let found = false;
  fullAncestor(
    node,
    (inner, _state, ancestors) => (found ||= inner.type === type && !ancestors.some(isFunction)),
  );
  return found;
}

function instrument(
  source: string,
  program: Program,
  name: string,
  variables: Set<string>,
  refuse: Refuse,
): Omit<CompiledTests, 'source'> {
  const methodOf = assertionFinder(program, refuse);
  const textOf = (node: AnyNode): string =>
    source.slice(node.start, node.end).replace(/\s+/g, (gap) => (gap.includes('\n') ? ' ' : gap));
  const [steps, claims]: [Step[], Claim[]] = [[], []];
  const wraps: { node: AnyNode; before: string; after: string }[] = [];
  const origins = new Map<string, number>();

  function addStep(node: AnyNode, step: Partial<Step>, waits = suspends(node, 'AwaitExpression')): number {
    const standalone = ![...namesIn(node)].some((each) => variables.has(each));
    const id = steps.length;
    steps.push({
      line: lineOf(node),
      text: textOf(node),
      asserts: false,
      awaited: false,
      standalone,
      ...step,
    });
    const before = waits ? `await $test.waitFor(${id}, async () => (` : `$test.step(${id}, () => (`;
    if (!suspends(node, 'YieldExpression')) wraps.push({ node, before, after: '))' });
    return id;
  }

  function isAwaited(ancestors: AnyNode[]): boolean {
    const at = ancestors.findLastIndex(isFunction);
    const call = at > 0 ? ancestors[at - 1] : undefined;
    if (call?.type !== 'CallExpression' || ancestors.some(({ type }) => CONDITIONAL.test(type))) return false;
    const { callee } = call;
    const isThen = callee.type === 'MemberExpression' && pathOf(callee.property).join() === 'then';
    return isThen ? call.arguments[0] === ancestors[at] : calleeOf(call) === name;
  }

  function expectedOfCall(comparison?: Comparison): string | undefined {
    if (!comparison?.constant || !comparison.expected) return undefined;
    const { actual, expected, wanted } = comparison;
    return calleeOf(withoutAwait(actual)) === name ? wanted.replace('{}', () => textOf(expected)) : undefined;
  }

  const holdingAssertions = new Set<AnyNode | undefined>([program]);
  simple(program, {
    BlockStatement(block) {
      if (block.body.some((node) => node.type === 'ExpressionStatement' && methodOf(node.expression)))
        holdingAssertions.add(block);
    },
  });

  fullAncestor(program, (node, _state, ancestors) => {
    const method = methodOf(node);
    if (method && node.type === 'CallExpression') {
      const sides = node.arguments.map(textOf);
      const text = method === 'pair' ? sides.join(' => ').replace(/^await /, '') : textOf(node);
      const comparisons = comparisonsIn(node, method, { name, textOf, refuse });
      const expects = expectedOfCall(comparisons[0]);
      addStep(node, { text, expects, asserts: true, awaited: method !== 'fail' && isAwaited(ancestors) });
      for (const { actual, expected, wanted } of comparisons) {
        const origin = [...namesIn(actual)]
          .map((each) => origins.get(each))
          .find((step) => step !== undefined);
        const id = claims.push({ subject: textOf(actual).replace(/^await /, ''), wanted, origin }) - 1;
        wraps.push({ node: actual, before: `$test.actual(${id}, (`, after: '))' });
        if (expected) wraps.push({ node: expected, before: `$test.expected(${id}, (`, after: '))' });
      }
    }
    // Inside a `try`, the tests expect to see what is thrown.
    const parent = ancestors.at(-2);
    if (!holdingAssertions.has(parent) || ancestors.some(({ type }) => type === 'TryStatement')) return;
    if (node.type === 'ExpressionStatement' && node.directive === undefined) {
      const { expression } = node;
      if (methodOf(withoutAwait(expression))) return;
      // Async test functions run one after another, even where nothing awaits them.
      const startsTests =
        parent === program && expression.type === 'CallExpression' && calleeOf(expression) !== name;
      const id = addStep(expression, {}, startsTests || undefined);
      if (expression.type === 'AssignmentExpression')
        for (const each of namesBoundBy(expression.left)) origins.set(each, id);
    }
    for (const { id, init } of node.type === 'VariableDeclaration' ? node.declarations : []) {
      if (!init || isFunction(init) || !namesIn(init).has(name)) continue;
      const step = addStep(init, {});
      for (const each of namesBoundBy(id)) origins.set(each, step);
    }
  });

  // Outer wraps open first and close last. Of two around one node, the later is the outer.
  const nested = wraps
    .toReversed()
    .toSorted((a, b) => a.node.start - b.node.start || b.node.end - a.node.end);
  const insert = (at: number, text: string): Edit => ({ start: at, end: at, text });
  const edits = [
    ...nested.toReversed().map(({ node, after }) => insert(node.end, after)),
    ...nested.map(({ node, before }) => insert(node.start, before)),
  ];
  return { code: applyEdits(source, edits), steps, claims };
}

function compile(problem: CodeProblem, typed: string): CompiledTests {
  const refuse: Refuse = (node, reason) => {
    throw new BrokenTest(typed, lineOf(node), reason);
  };
  let script: string;
  try {
    script = withoutModuleSyntax(rewritePairs(typed, problem));
    parseProgram(script);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const { message, line } = syntaxProblem(error);
    throw new BrokenTest(typed, line, `it is neither JavaScript nor a pair (${message})`);
  }

  const helpers = plainHelpers(problem.helpers).names;
  const source = plainStatements(script, problem.name, helpers, refuse);
  const program = parseProgram(source);
  const declared = declaredAnywhere(program);
  // Declared here, so that the answer cannot reach them as globals.
  const implicit = [...new Set(assignedAnywhere(program))].filter(
    (each) => !declared.has(each) && !helpers.includes(each),
  );
  const variables = new Set([...declared, ...implicit, ...helpers]);
  refuseEarlyUse(program, refuse);
  refuseUndefinedNames(program, new Set([...variables, problem.name]), problem.name, refuse);

  const { code, ...rest } = instrument(source, program, problem.name, variables, refuse);
  return { source: typed, code: implicit.map((each) => `var ${each};`).join('') + code, ...rest };
}

/** Throws an `InputError` that names the line of a broken test. */
export function compileTests(problem: CodeProblem, tests = problem.tests): CompiledTests {
  try {
    return compile(problem, tests.replace(/\r\n?/g, '\n'));
  } catch (error) {
    // A chain of thousands of members parses, but exhausts the stack of whatever walks it.
    throw error instanceof RangeError ? new InputError('A test is nested too deeply to be read.') : error;
  }
}
