// Rewrites as assertions the statements that are meant as tests, each on the line where it stood.
import type { AnyNode, CallExpression, Comment, ExpressionStatement, VariableDeclaration } from 'acorn';
import { ancestor } from 'acorn-walk';
import { isCondition } from './claims.ts';
import { guardEdits } from './guards.ts';
import { requiredBy } from './imports.ts';
import { MODULES } from './library-names.ts';
import { PAIR } from './pairs.ts';
import {
  applyEdits,
  calleeOf,
  type Edit,
  isFunction,
  namesDeclaredBy,
  namesIn,
  newlinesIn,
  parseProgram,
  replacing,
  withoutAwait,
} from '../javascript-syntax.ts';
import { remarkFinder } from './stated-results.ts';
import { findTestCalls, type Given } from './test-calls.ts';
import { type Flow, followResults, rootOf } from './test-flow.ts';
import { declaredAnywhere, isPrint, type Refuse, strayRunner } from './test-lint.ts';

const IDLE =
  /^(?:Literal|Identifier|TemplateLiteral|(?:Array|Object|Member|Binary|ArrowFunction)Expression)$/;

const CHANGE = /^(?:Assignment|Update)Expression$/;

const isInBlock = (ancestors: AnyNode[]): boolean =>
  /^(?:Program|BlockStatement)$/.test(ancestors.at(-2)?.type ?? '');

const isLabel = (node: AnyNode): boolean =>
  node.type === 'TemplateLiteral' || (node.type === 'Literal' && typeof node.value === 'string');

/** What a call of `console.log` prints, if that is one value beside any labels. */
function printedBy(call: CallExpression): AnyNode | undefined {
  const [only, ...others] = call.arguments.filter((value) => !isLabel(value));
  return others.length === 0 && only?.type !== 'SpreadElement' ? only : undefined;
}

/** What a plain `assert(…)` takes for true. */
const assertedBy = (node: AnyNode): AnyNode | undefined =>
  node.type === 'CallExpression' && /^(?:console\.assert|assert(?:\.ok)?)$/.test(calleeOf(node))
    ? node.arguments[0]
    : undefined;

/** Drops the edits that lie within an earlier one's stretch. */
function outermost(edits: readonly Edit[]): Edit[] {
  const kept: Edit[] = [];
  for (const edit of edits.toSorted((a, b) => a.start - b.start || b.end - a.end))
    if (edit.start >= (kept.at(-1)?.end ?? 0)) kept.push(edit);
  return kept;
}

/** Also drops imports of the code under test, which is in scope already. */
export function plainStatements(source: string, given: Given, refuse: Refuse): string {
  const { name } = given;
  const comments: Comment[] = [];
  const program = parseProgram(source, comments);
  const inScope = [name, ...given.helpers];
  const stray = strayRunner(program, new Set([...declaredAnywhere(program), ...inScope]));
  const remarkOn = remarkFinder(source, comments);
  const edits = guardEdits(source, program, name);
  let flow: Flow | undefined;
  const textOf = ({ start, end }: AnyNode): string => source.slice(start, end);
  const isCall = (node: AnyNode): boolean => calleeOf(withoutAwait(node)) === name;
  const isTested = (node: AnyNode): boolean => isCondition(node) && namesIn(node).size > 0;

  const refuseIdle = (node: AnyNode): never =>
    refuse(node, `it tests nothing, so write it as ${name}(input) => output`);

  const refuseUnclear = (node: AnyNode): never =>
    refuse(node, `its comment is not clearly a result, so write it as ${name}(input) => output`);

  function rewrite(node: AnyNode, text: string): void {
    const lost = newlinesIn(textOf(node)).slice(newlinesIn(text).length);
    edits.push({ start: node.start, end: node.end, text: text + lost });
  }

  function pair(actual: AnyNode, expected: string, ancestors: AnyNode[]): string {
    const owner = ancestors.findLast(isFunction);
    const waits = isCall(actual) && (!owner || ('async' in owner && owner.async));
    return `${PAIR}(${waits ? `await ${textOf(withoutAwait(actual))}` : `(${textOf(actual)})`}, (${expected}))`;
  }

  function asAssertion(node: AnyNode, ancestors: AnyNode[]): string {
    if (node.type === 'BinaryExpression' && /^===?$/.test(node.operator)) {
      // Written bare, `f(1) === [1]` means a pair.
      const [call, output] = isCall(node.left) ? [node.left, node.right] : [node.right, node.left];
      if (isCall(call) && (node.operator === '===' || /^[[{]/.test(textOf(output))))
        return pair(call, textOf(output), ancestors);
    }
    // `assert(f(1)) === 2` only closes its bracket too early.
    if (node.type === 'BinaryExpression' && /^(?:console\.)?assert$/.test(calleeOf(node.left))) {
      const [value, ...others] = (node.left as CallExpression).arguments;
      if (value && others.length === 0)
        return `console.assert((${textOf(value)}) ${node.operator} (${textOf(node.right)}))`;
    }
    return `console.assert(${textOf(node)})`;
  }

  /** The result that a comment states for `subject`, or nothing if there is none or it only explains. */
  function statedFor(subject: AnyNode, statement: ExpressionStatement): string | undefined {
    const remark = remarkOn(statement.expression);
    if (!remark) return undefined;
    flow ??= followResults(program, findTestCalls(program, given, refuse), name);
    const { derived, asserting, units } = flow;
    const names = [...namesIn(subject)];
    if (asserting.has(units.get(statement)) || !names.some((each) => derived.has(each))) return undefined;
    const { value, mark } = remark;
    if (isCondition(subject)) return value === 'false' ? value : undefined;

    const call = statement.expression === subject ? withoutAwait(subject) : undefined;
    const values = call?.type === 'CallExpression' ? call.arguments : undefined;
    // Beside `sort(list)` or `stack.push(1)`, a bare value may be what the variable has become.
    const hasEffects = values !== undefined && names.length + Number(calleeOf(call).includes('.')) > 1;
    if (value !== undefined && (mark || !hasEffects)) return value;
    const onlyExplains = value === undefined && !mark && (hasEffects || !values?.length);
    if (onlyExplains) return undefined;
    return refuseUnclear(statement);
  }

  /** `assert(f(2)) // => 4` asks for more than a true value. */
  function readAssertion(call: AnyNode, statement: ExpressionStatement, ancestors: AnyNode[]): void {
    const { value, mark } = remarkOn(statement.expression) ?? {};
    if (value === undefined || value === 'true' || value === 'undefined') return;
    if (!mark) refuseUnclear(statement);
    rewrite(statement, `${pair(call, value, ancestors)};`);
  }

  /** As in `sum = add(2, 2) // => 4`. */
  function readBinding(variable: AnyNode, call: AnyNode, { end }: AnyNode, ancestors: AnyNode[]): void {
    const { value, mark } = remarkOn(call) ?? {};
    if (mark && value !== undefined && variable.type === 'Identifier' && isCall(call))
      edits.push({ start: end, end, text: `;${pair(variable, value, ancestors)};` });
  }

  function readStatement(statement: ExpressionStatement, ancestors: AnyNode[]): void {
    if (statement.directive === 'use strict' || statement === stray) return;
    const { expression } = statement;
    const asserted = assertedBy(expression);
    if (asserted && isCall(asserted)) return readAssertion(asserted, statement, ancestors);
    if (expression.type === 'AssignmentExpression' && expression.operator === '=' && isInBlock(ancestors))
      readBinding(expression.left, expression.right, statement, ancestors);
    const subject = isPrint(expression) ? printedBy(expression as CallExpression) : expression;
    const stated = subject && !CHANGE.test(subject.type) ? statedFor(subject, statement) : undefined;
    if (subject && stated !== undefined) return rewrite(statement, `${pair(subject, stated, ancestors)};`);
    if (isTested(expression)) return rewrite(statement, `${asAssertion(expression, ancestors)};`);
    const parts = expression.type === 'SequenceExpression' ? expression.expressions : [expression];
    // An `expect` with no matcher gets a better reason later.
    if (parts.some(({ type }) => IDLE.test(type)) && rootOf(expression) !== 'expect') refuseIdle(statement);
  }

  function readDeclaration(statement: VariableDeclaration, ancestors: AnyNode[]): void {
    const [{ id, init } = {}, ...others] = statement.declarations;
    if (id && init && others.length === 0) readBinding(id, init, statement, ancestors);
  }

  for (const statement of program.body) {
    const declared = namesDeclaredBy(statement);
    const modules =
      statement.type === 'VariableDeclaration'
        ? statement.declarations.map(({ init }) => requiredBy(init)?.module)
        : [];
    const foreign = modules.find((module) => module !== undefined && !MODULES.has(module));
    if (statement === stray || (foreign && declared.every((each) => inScope.includes(each))))
      edits.push(replacing(source, statement, ';'));
    else if (foreign) refuse(statement, `the module ${foreign} is not available`);
    else if (declared.includes(name))
      refuse(statement, `it declares ${name}, which is the function to write`);
  }
  ancestor(program, {
    ExpressionStatement: (node, _state, ancestors) => readStatement(node, ancestors),
    VariableDeclaration: (node, _state, ancestors) => readDeclaration(node, ancestors),
    // `Input: 1` is JavaScript, by chance.
    LabeledStatement(node) {
      if (node.body.type === 'ExpressionStatement') refuseIdle(node);
    },
    CallExpression(node, _state, ancestors) {
      const printed = isPrint(node) && printedBy(node);
      if (printed && isTested(printed)) rewrite(node, asAssertion(printed, ancestors));
    },
  });
  return applyEdits(source, outermost(edits));
}
