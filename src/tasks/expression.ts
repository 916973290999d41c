import Fraction from 'fraction.js';
import jsep from 'jsep';
import { LIMITS } from '../limits.ts';
import { calculate, isOperator } from './operators.ts';

export interface Expression {
  /** Undefined if it divides by zero. */
  value?: Fraction;
  numbers: Fraction[];
  /** The same for expressions that differ only in spacing, spare brackets or the order of a sum or product. */
  normalForm: string;
}

// Far more than six numbers need, and little enough that the recursive parser cannot overflow.
const MAX_LENGTH = 2000;

function nestingOf(text: string): number {
  let [depth, deepest] = [0, 0];
  for (const character of text) {
    if (character === '(') deepest = Math.max(deepest, ++depth);
    if (character === ')') depth--;
  }
  return deepest;
}

function operandsOf(node: jsep.Expression, operator: string): jsep.Expression[] {
  const { left, right } = node as jsep.BinaryExpression;
  if (node.type !== 'BinaryExpression' || node.operator !== operator) return [node];
  return [...operandsOf(left, operator), ...operandsOf(right, operator)];
}

function evaluate(tree: jsep.Expression): Expression {
  const node = tree as jsep.CoreExpression;
  if (node.type === 'Literal') {
    const value = new Fraction(node.raw);
    return { value, numbers: [value], normalForm: value.toFraction() };
  }
  if (node.type === 'UnaryExpression' && node.operator === '-') {
    const { value, numbers, normalForm } = evaluate(node.argument);
    return { value: value?.neg(), numbers, normalForm: `(-${normalForm})` };
  }
  if (node.type !== 'BinaryExpression' || !isOperator(node.operator)) throw new SyntaxError(node.type);
  const { operator } = node;
  const commutes = operator === '+' || operator === '*';
  const parts = (commutes ? operandsOf(node, operator) : [node.left, node.right]).map(evaluate);
  const forms = parts.map((part) => part.normalForm);
  return {
    value: parts
      .map((part) => part.value)
      .reduce((left, right) => left && right && calculate(left, operator, right)),
    numbers: parts.flatMap((part) => part.numbers),
    normalForm: `(${(commutes ? forms.sort() : forms).join(operator)})`,
  };
}

/** Works out numbers joined by + - * / and brackets, exactly. Nothing is ever run as code. */
export function parseExpression(text: string): Expression | { fault: string } {
  if (nestingOf(text) > LIMITS.expressionNesting) {
    return { fault: `The expression nests more than ${LIMITS.expressionNesting} brackets deep.` };
  }
  if (text.length > MAX_LENGTH) return { fault: `The expression is longer than ${MAX_LENGTH} characters.` };
  const fault = 'The answer is not an expression of numbers, + - * / and brackets.';
  if (!/^[\d\s.+\-*/()]+$/.test(text)) return { fault };
  try {
    return evaluate(jsep(text));
  } catch {
    return { fault };
  }
}
