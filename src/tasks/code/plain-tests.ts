// Settles what each top-level statement of the tests is for.
import type { AnyNode } from 'acorn';
import { isComparison } from './claims.ts';
import { requiredBy } from './imports.ts';
import { PAIR } from './pairs.ts';
import {
  applyEdits,
  calleeOf,
  type Edit,
  namesDeclaredBy,
  namesIn,
  parseProgram,
  replacing,
} from '../javascript-syntax.ts';
import { declaredAnywhere, type Refuse, strayRunner } from './test-lint.ts';

const MODULES = ['assert', 'assert/strict', 'test'];
const IDLE =
  /^(?:Literal|Identifier|TemplateLiteral|(?:Array|Object|Member|Binary|Sequence|ArrowFunction)Expression)$/;

function isCondition(node: AnyNode): boolean {
  if (node.type === 'LogicalExpression') return isCondition(node.left) && isCondition(node.right);
  return isComparison(node) || (node.type === 'UnaryExpression' && node.operator === '!');
}

/** Makes bare comparisons assertions, and drops imports of the code under test, which is in scope already. */
export function plainStatements(source: string, name: string, helpers: string[], refuse: Refuse): string {
  const program = parseProgram(source);
  const given = [name, ...helpers];
  const stray = strayRunner(program, new Set([...declaredAnywhere(program), ...given]));
  const textOf = ({ start, end }: AnyNode): string => source.slice(start, end);
  const isCall = (node: AnyNode): boolean => calleeOf(node) === name;

  const refuseIdle = (node: AnyNode): never =>
    refuse(node, `it tests nothing, so write it as ${name}(input) => output`);

  function asAssertion(node: AnyNode): string {
    if (node.type === 'BinaryExpression' && /^===?$/.test(node.operator)) {
      // Written bare, `f(1) === [1]` means a pair.
      const [call, output] = isCall(node.left) ? [node.left, node.right] : [node.right, node.left];
      if (isCall(call)) return `${PAIR}(await ${textOf(call)}, (${textOf(output)}));`;
    }
    return `console.assert(${textOf(node)});`;
  }

  function editsFor(statement: (typeof program.body)[number]): Edit[] {
    const declared = namesDeclaredBy(statement);
    const modules =
      statement.type === 'VariableDeclaration'
        ? statement.declarations.map(({ init }) => requiredBy(init)?.module)
        : [];
    const foreign = modules.find((module) => module !== undefined && !MODULES.includes(module));
    if (statement === stray || (foreign && declared.every((each) => given.includes(each)))) {
      return [replacing(source, statement, ';')];
    }
    if (foreign) refuse(statement, `the module ${foreign} is not available`);
    if (declared.includes(name)) refuse(statement, `it declares ${name}, which is the function to write`);
    // `Input: 1` is JavaScript, by chance.
    if (statement.type === 'LabeledStatement' && statement.body.type === 'ExpressionStatement')
      refuseIdle(statement);
    if (statement.type !== 'ExpressionStatement' || statement.directive === 'use strict') return [];

    const { expression, start, end } = statement;
    if (isCondition(expression) && namesIn(expression).size > 0) {
      const text = asAssertion(expression);
      const lost = textOf(statement).split('\n').length - text.split('\n').length;
      return [{ start, end, text: text + '\n'.repeat(lost) }];
    }
    if (IDLE.test(expression.type)) refuseIdle(statement);
    return [];
  }

  return applyEdits(source, program.body.flatMap(editsFor));
}
