import type Fraction from 'fraction.js';
import type { Applied, Question, TaskWork, World } from '../../search/world.ts';
import { endsInAnswer, finalAnswer, markedAnswer, stepsIn } from './answer.ts';
import { numbersIn, plainMaths, writeNumber } from './numbers.ts';
import { isUnworkedProgram, programAsChain } from './program.ts';
import { FORMS, withSteps } from './prompts.ts';
import { soundness } from './soundness.ts';
import { addLine, mendedValue, type Working } from './working.ts';

/** A longer chain is still read to its end, but its later lines share one node. */
export const MAX_STEPS = 10;
const MAX_LINES = 200;

export interface WordState extends Working {
  /** The steps as the model wrote them. */
  written: readonly string[];
  answer?: Fraction;
}

export function createWorld(problem: string): World<WordState> {
  const given = new Set(numbersIn(plainMaths(problem)).map((value) => value.toFraction()));

  const readSteps = (reply: string): string[] =>
    stepsIn(programAsChain(reply) ?? reply, problem).slice(0, MAX_LINES);

  const extend = (state: WordState, line: string): WordState => ({
    ...addLine(state, line, given),
    written: [...state.written, line],
  });

  function apply(state: WordState, step: string): Applied<WordState> {
    if (step.trim() === '') return { rejected: 'The step is empty.' };
    const next = extend(state, step.trim());
    const stated = markedAnswer(step, problem);
    return {
      state: { ...next, answer: stated && mendedValue(next, stated) },
      text: next.lines.at(-1) ?? step,
    };
  }

  function readAnswer(reply: string, state: WordState): Applied<WordState> {
    const chain = programAsChain(reply) ?? reply;
    if (isUnworkedProgram(chain))
      return { rejected: 'The program is more than sums, so it was not worked out.' };
    const stated = finalAnswer(chain, problem);
    if (!stated) return { rejected: 'The reply gives no number as its answer.' };
    if (state.answer) return { state, text: `The answer is: ${writeNumber(state.answer)}` };
    const whole = readSteps(reply)
      .filter((step) => !state.written.includes(step))
      .reduce(extend, state);
    const answer = mendedValue(whole, stated);
    return { state: { ...whole, answer }, text: `The answer is: ${writeNumber(answer)}` };
  }

  function question(work: TaskWork, { lines }: WordState): Question {
    const state = withSteps(problem, lines);
    if (work.kind === 'value') return { template: work.written ? 'writtenVerdict' : 'verdict', state };
    if (work.kind === 'propose') return { template: 'step', state };
    if (work.kind === 'direct') return { template: 'direct', state: problem };
    return lines.length > 0
      ? { template: 'rest', state }
      : { template: work.form ?? 'chain', state: problem };
  }

  return {
    ...{ problem, apply, readSteps, readAnswer, question },
    uncheckable: true,
    forms: FORMS,
    earlyStop: { isWhole: endsInAnswer, endMarks: [] },
    statesAnswer: (lines) => markedAnswer(lines) !== undefined,
    root: { lines: [], written: [], mended: new Map() },
    key: ({ lines, answer }) => [...lines, answer?.toFraction()].join('\n'),
    describe: ({ lines, answer }) => (answer ? writeNumber(answer) : (lines.at(-1) ?? problem)),
    stepsLeft: ({ written, answer }) => (answer ? 0 : Math.max(0, MAX_STEPS - written.length)),
    answer: ({ answer }) => answer && { text: writeNumber(answer), voteKey: answer.toFraction() },
    check: ({ lines, answer }) =>
      Promise.resolve(
        answer ? soundness(problem, lines, answer) : { status: 'fail', feedback: 'There is no answer.' },
      ),
  };
}
