import Fraction from 'fraction.js';
import type { Applied, World } from '../../search/world.ts';
import { isAnswerLine } from '../answer-label.ts';
import { linesIn, withoutThinking } from '../reply-text.ts';
import { checkExpression, extractExpression, fewestNumbers } from './answer.ts';
import { type Operator, OPERATORS, plainOperators } from '../operators.ts';
import { parseExpression } from '../expression.ts';
import { templateFor, withTarget } from './prompts.ts';
import { countInWords, TARGET } from './puzzle.ts';
import { MALFORMED, operandPlaces, parseStep, workOut } from './step.ts';

/** A number on the table, and how it was made from the puzzle's. */
interface Term {
  value: Fraction;
  expression: string;
  /** The expression's outermost operator. */
  operator?: Operator;
}

/** The numbers left, in rising order, or a whole answer that a model stated. */
export type Game24State = { terms: Term[] } | { stated: string; normalForm: string };

const termsOf = (state: Game24State): Term[] => ('terms' in state ? state.terms : []);
const numbersOf = (state: Game24State): string[] => termsOf(state).map(({ value }) => value.toFraction());
const isSum = (operator?: Operator): boolean => operator === '+' || operator === '-';

/** Brackets keep `8 / (1/3)` and `8 - (-3)` from being read another way. */
function asOperand(value: Fraction): string {
  const text = value.toFraction();
  return /^\d+$/.test(text) ? text : `(${text})`;
}

/** Joins two terms with only the brackets that their value needs. */
function join(left: Term, operator: Operator, right: Term): string {
  const wrapLeft = isSum(left.operator) && !isSum(operator);
  const wrapRight =
    operator === '/' ? right.operator !== undefined : operator !== '+' && isSum(right.operator);
  const write = ({ expression }: Term, wrap: boolean): string => (wrap ? `(${expression})` : expression);
  return `${write(left, wrapLeft)} ${operator} ${write(right, wrapRight)}`;
}

function legalSteps(terms: Term[]): string[] {
  const steps = new Set<string>();
  for (const left of terms) {
    for (const right of terms.filter((term) => term !== left)) {
      for (const operator of OPERATORS) {
        if (operator === '/' && right.value.equals(0)) continue;
        steps.add(`${asOperand(left.value)} ${operator} ${asOperand(right.value)}`);
      }
    }
  }
  return [...steps];
}

/** A written list of remaining numbers is ignored: they are worked out here. */
function applyStep(state: Game24State, line: string): Applied<Game24State> {
  const step = parseStep(line);
  if (!step) return { rejected: MALFORMED.message };
  const terms = termsOf(state);
  const numbers = terms.map(({ value }) => value);
  const worked = workOut(step, numbers);
  if ('fault' in worked) return { rejected: worked.fault.message };
  const { value } = worked;
  const [left, right] = operandPlaces(step, numbers).map((at) => terms[at]) as [Term, Term];
  const rest = terms.filter((term) => term !== left && term !== right);
  const made = { value, expression: join(left, step.operator, right), operator: step.operator };
  return {
    state: { terms: [...rest, made].sort((a, b) => a.value.compare(b.value)) },
    text: `${asOperand(left.value)} ${step.operator} ${asOperand(right.value)} = ${value.toFraction()}`,
  };
}

function readSteps(reply: string): string[] {
  // Headings, code fences and the answer are not meant as steps.
  const lines = linesIn(withoutThinking(reply)).filter(
    (line) => !/:$|^```/.test(line) && !isAnswerLine(line),
  );
  // Nor is an introduction, where a calculation follows it.
  const first = lines.findIndex((line) => /[\d)] ?[-+*/] ?\(?-?\d/.test(plainOperators(line)));
  return lines.slice(Math.max(0, first));
}

function expressionOf(state: Game24State): string | undefined {
  if ('stated' in state) return state.stated;
  return state.terms.length === 1 ? state.terms[0]?.expression : undefined;
}

export interface PuzzleWorld extends World<Game24State> {
  readonly puzzle: readonly number[];
  readonly target: number;
}

export const isPuzzle = (world: World): world is PuzzleWorld => 'puzzle' in world && 'target' in world;

export function createWorld(puzzle: readonly number[], target = TARGET): PuzzleWorld {
  const describe = (state: Game24State): string =>
    'stated' in state ? state.stated : numbersOf(state).join(' ');
  return {
    puzzle,
    target,
    problem: puzzle.join(' '),
    root: { terms: puzzle.map((number) => ({ value: new Fraction(number), expression: String(number) })) },
    key: (state) => ('stated' in state ? `stated ${state.normalForm}` : describe(state)),
    describe,
    stepsLeft: (state) => Math.max(0, termsOf(state).length - 1),
    legal: (state) => legalSteps(termsOf(state)),
    apply: applyStep,
    readSteps,
    readAnswer(reply) {
      const stated = extractExpression(reply, target, puzzle.length);
      const expression = parseExpression(stated);
      if ('fault' in expression) return { rejected: expression.fault };
      if (expression.numbers.length < fewestNumbers(puzzle.length)) {
        return { rejected: `The reply gives no expression of the ${countInWords(puzzle.length)} numbers.` };
      }
      return { state: { stated, normalForm: expression.normalForm }, text: `Answer: ${stated}` };
    },
    answer(state) {
      const text = expressionOf(state);
      if (text === undefined) return undefined;
      const expression = parseExpression(text);
      return { text, voteKey: 'fault' in expression ? text : expression.normalForm };
    },
    // The written expression is checked, not the steps, so the answer shown is the one verified.
    check: (state) => Promise.resolve(checkExpression(puzzle, target, expressionOf(state) ?? '')),
    question: (work, state) => ({
      template: templateFor(work, termsOf(state).length),
      state: target === TARGET ? describe(state) : withTarget(describe(state), target),
    }),
  };
}
