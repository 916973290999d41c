import type { Check } from '../../search/events.ts';
import type { Applied, Question, TaskWork, World } from '../../search/world.ts';
import { type Chain, trueValues, writeChain, writeSum } from './chain.ts';
import { parseStep, readFinalNumber, readSteps, wrongApproachMark } from './reply.ts';

export interface ArithmeticState {
  /** The result that the attempt wrote for each step so far. */
  values: readonly bigint[];
  /** An answer stated apart from the steps. */
  stated?: bigint;
  /** Set on an attempt by a wrong approach. */
  cap?: number;
}

export interface ArithmeticWorld extends World<ArithmeticState> {
  readonly chain: Chain;
}

export const isArithmetic = (world: World): world is ArithmeticWorld => 'chain' in world;

/** The value that the attempt had before step `index`, counted from 0: by default, before its next step. */
export function valueBefore({ start }: Chain, { values }: ArithmeticState, index = values.length): bigint {
  return values[index - 1] ?? start;
}

function applyStep(chain: Chain, state: ArithmeticState, line: string): Applied<ArithmeticState> {
  const operation = chain.operations[state.values.length];
  if (!operation || state.stated !== undefined) return { rejected: 'The chain has no step left.' };
  const step = parseStep(line);
  if (!step) return { rejected: 'This is not one step of the form a + b = c, in whole numbers.' };
  const value = valueBefore(chain, state);
  const sum = writeSum(value, operation);
  if (step.sum) {
    const { left, operator, right } = step.sum;
    const swapped = operator !== '-' && right === value && left === operation.operand;
    const sameNumbers = swapped || (left === value && right === operation.operand);
    if (operator !== operation.operator || !sameNumbers) return { rejected: `The next step is ${sum}.` };
  }
  return {
    state: { values: [...state.values, step.result], cap: state.cap ?? step.cap },
    text: `${sum} = ${step.result}${wrongApproachMark(step.cap)}`,
  };
}

function questionFor(chain: Chain, work: TaskWork, state: ArithmeticState): Question {
  const done = state.values.length;
  const [last, next] = [chain.operations[done - 1], chain.operations[done]];
  const value = valueBefore(chain, state);
  if (work.kind === 'value') {
    const claim =
      last && state.stated === undefined
        ? `${writeSum(valueBefore(chain, state, done - 1), last)} = ${value}`
        : `${writeChain(chain)} Answer: ${state.stated ?? value}`;
    return { template: work.written ? 'writtenVerdict' : 'verdict', state: claim };
  }
  if (work.kind === 'propose' && next) return { template: 'step', state: writeSum(value, next) };
  const rest = writeChain({ start: value, operations: chain.operations.slice(done) });
  return { template: work.kind === 'direct' ? 'direct' : 'chain', state: rest };
}

/** This task's feedback comes from the true values, in place of tests. Nothing else reads them. */
function checker(chain: Chain, partial: boolean): (state: ArithmeticState) => Check {
  const truth = trueValues(chain);
  return ({ values, stated, cap }) => {
    if (cap === undefined && (stated ?? values.at(-1)) === truth.at(-1)) return { status: 'pass', score: 1 };
    const wrongAnswer = { status: 'fail', score: 0, feedback: 'The answer is wrong.' } as const;
    if (!partial) return wrongAnswer;
    const firstWrong = truth.findIndex((value, index) => values[index] !== value);
    const rightSteps = Math.min(firstWrong < 0 ? truth.length : firstWrong, cap ?? Infinity);
    // A stated answer that follows no wrong step leaves no step to name, and must score below a pass.
    const score = Math.min(rightSteps, truth.length - 1) / truth.length;
    if (rightSteps >= values.length) return { ...wrongAnswer, score, rightSteps };
    return {
      status: 'fail',
      score,
      rightSteps,
      feedback: `Step ${rightSteps + 1} is the first that is wrong.`,
    };
  };
}

export function createWorld(chain: Chain, partialFeedback: boolean): ArithmeticWorld {
  const check = checker(chain, partialFeedback);
  const stepsLeft = ({ values, stated }: ArithmeticState): number =>
    stated === undefined ? chain.operations.length - values.length : 0;
  const describe = (state: ArithmeticState): string => String(state.stated ?? valueBefore(chain, state));
  return {
    chain,
    problem: writeChain(chain),
    root: { values: [] },
    // Attempts that meet at one value may have different numbers of right steps, so they stay apart.
    key: ({ values, stated, cap }) => `${values.join()};${stated ?? ''};${cap ?? ''}`,
    describe,
    stepsLeft,
    apply: (state, line) => applyStep(chain, state, line),
    readSteps,
    readAnswer(reply, state) {
      const read = readFinalNumber(reply);
      if (!read) return { rejected: 'The reply gives no whole number as its answer.' };
      const finished = stepsLeft(state) === 0;
      if (finished && (!read.labelled || read.value === state.values.at(-1))) {
        return { rejected: 'The steps already give the answer.' };
      }
      const cap = state.cap ?? read.cap;
      return {
        state: { ...state, stated: read.value, cap },
        text: `Answer: ${read.value}${wrongApproachMark(read.cap)}`,
      };
    },
    answer(state) {
      if (stepsLeft(state) > 0) return undefined;
      const text = describe(state) + wrongApproachMark(state.cap);
      return { text, voteKey: text };
    },
    check: (state) => Promise.resolve(check(state)),
    question: (work, state) => questionFor(chain, work, state),
  };
}
