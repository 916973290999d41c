// Makes assertions of `if (…) throw`, but leaves alone a function that throws on purpose, to test the answer.
import type { AnyNode, IfStatement, Program } from 'acorn';
import { ancestor, simple } from 'acorn-walk';
import {
  calleeOf,
  type Edit,
  isFunction,
  namesBoundBy,
  namesIn,
  replacing,
  withoutAwait,
} from '../javascript-syntax.ts';

/** `never` records a failure in place of the `throw`. With `guard`, the branch still does its own failing. */
export const [NEVER, GUARD] = ['$test.never', '$test.guard'];

const lastOf = (branch: AnyNode | null | undefined): AnyNode | undefined =>
  branch?.type === 'BlockStatement' ? branch.body.at(-1) : (branch ?? undefined);

/** Whether it is `assert.fail()` or `done(new Error())`. */
function reportsFailure(statement: AnyNode | undefined): boolean {
  const returned = statement?.type === 'ReturnStatement' ? statement.argument : undefined;
  const call = statement?.type === 'ExpressionStatement' ? statement.expression : returned;
  if (call?.type !== 'CallExpression') return false;
  return (
    calleeOf(call) === 'assert.fail' ||
    (calleeOf(call) === 'done' && call.arguments[0]?.type === 'NewExpression')
  );
}

const declaredBy = (node: AnyNode): string[] =>
  /^(?:VariableDeclarator|FunctionDeclaration|ClassDeclaration)$/.test(node.type) && 'id' in node
    ? namesBoundBy(node.id)
    : [];

export function guardEdits(source: string, program: Program, name: string): Edit[] {
  const returning = new Set<AnyNode | undefined>();
  const handed = new Set(['assert']);
  ancestor(program, {
    ReturnStatement(node, _state, ancestors) {
      if (node.argument) returning.add(ancestors.findLast(isFunction));
    },
  });
  simple(program, {
    CallExpression(call) {
      if (calleeOf(call) !== name) return;
      for (const value of call.arguments) for (const each of namesIn(value)) handed.add(each);
    },
  });

  function hookFor({ test }: IfStatement, ancestors: AnyNode[]): string | undefined {
    const owner = ancestors.findLast(isFunction);
    if (!owner || namesIn(test).has(name)) return NEVER;
    const at = ancestors.findLastIndex((node) => calleeOf(node) === name);
    if (at >= 0) {
      // A call whose result is not used reports through its callback.
      const user = ancestors.slice(0, at).findLast((node) => withoutAwait(node) === node);
      const mayThrow = ancestors.some(
        (node) => node.type === 'TryStatement' || /(?:throws|rejects|^expect)$/.test(calleeOf(node)),
      );
      return user?.type === 'ExpressionStatement' && !mayThrow ? GUARD : undefined;
    }
    if (ancestors.flatMap(declaredBy).some((each) => handed.has(each))) return undefined;
    const parent = ancestors[ancestors.lastIndexOf(owner) - 1];
    const isCallback = parent?.type === 'CallExpression';
    return !isCallback && (returning.has(owner) || parent?.type === 'ReturnStatement') ? undefined : NEVER;
  }

  const edits: Edit[] = [];
  ancestor(program, {
    IfStatement(node, _state, ancestors) {
      const endings = [lastOf(node.consequent), lastOf(node.alternate)];
      const failing = endings.filter((last) => last?.type === 'ThrowStatement' || reportsFailure(last));
      const [last] = failing;
      if (!last || failing.length > 1) return;
      const hook = last.type === 'ThrowStatement' ? hookFor(node, ancestors) : GUARD;
      if (!hook) return;
      const [before, after] = last === endings[0] ? [`${hook}((`, '))'] : [`!${hook}(!(`, '))'];
      const { start, end } = node.test;
      edits.push({ start, end: start, text: before }, { start: end, end, text: after });
      if (hook === NEVER) edits.push(replacing(source, last, ';'));
    },
  });
  return edits;
}
