// The arithmetic study's experiments as presets. The findings are those of docs/reference/benchmarks.md, in words.
import {
  DEFAULT_LATS,
  ORIGINAL_LATS,
  PARTIAL,
  PASS_FAIL,
  REPAIRED_LATS,
  SAMPLING,
  type StepRange,
  STUDY_BUDGETS,
  type StudyTable,
  WRONG_APPROACH,
} from './study.ts';
import { type ArithmeticProblem, makeArithmeticProblems } from '../tasks/arithmetic/generate.ts';

export const PRESET_PROBLEMS = 300;

export interface Finding {
  holds: boolean;
  claim: string;
  why?: string;
}

export interface StudyPreset extends StudyTable {
  id: string;
  question: string;
  lengths: StepRange[];
  findings: Finding[];
}

const LATS_FINDINGS: Finding[] = [
  { holds: true, claim: 'LATS beats sampling at budgets 4 and 8.' },
  {
    holds: false,
    claim: 'LATS wins at budget 2.',
    why: 'The original wins only by overspending. Held to the budget, the repaired form loses to sampling. The default form does win.',
  },
  {
    holds: false,
    claim: 'Sampling overtakes tree search at budget 16.',
    why: 'It overtakes only the original, which expands each node once.',
  },
];

const AB_MCTS_FINDING: Finding = {
  holds: false,
  claim: 'AB-MCTS is best overall.',
  why: 'Alternating matches or beats it at budgets 4 and 8.',
};

export const STUDY_PRESETS: StudyPreset[] = [
  {
    ...PASS_FAIL,
    id: 'lats',
    title: 'Original and repaired LATS',
    question: 'Does tree search beat sampling, once it keeps to its budget?',
    arms: [SAMPLING, ORIGINAL_LATS, REPAIRED_LATS, DEFAULT_LATS],
    lengths: [[5, 8]],
    findings: LATS_FINDINGS,
  },
  {
    ...PASS_FAIL,
    id: 'pass-fail',
    question: 'Voting, sampling, rechecking or LATS? And does a larger evaluator help?',
    lengths: [[5, 8]],
    findings: [
      { holds: true, claim: 'Recheck is strong early, then nearly flat.' },
      { holds: true, claim: 'An evaluator ten times larger adds only about one point.' },
      ...LATS_FINDINGS,
    ],
  },
  {
    ...PARTIAL,
    id: 'partial',
    question: 'Told where an attempt went wrong, is it better to mend it or to start again?',
    lengths: [
      [3, 4],
      [5, 6],
      [7, 9],
    ],
    findings: [
      {
        holds: true,
        claim: 'Deeper is best when every attempt can be mended, and Thompson sampling approaches it.',
      },
      { holds: true, claim: 'Wider loses more on longer problems.' },
      AB_MCTS_FINDING,
    ],
  },
  {
    ...WRONG_APPROACH,
    id: 'wrong-approach',
    title: 'Wrong approaches',
    question: 'And if half of all fresh attempts can never be mended?',
    lengths: [
      [3, 4],
      [7, 9],
    ],
    findings: [
      {
        holds: false,
        claim: 'Wider always wins under wrong approaches.',
        why: 'At 7–9 steps it only draws level with deeper at budget 8, and it never passes alternating.',
      },
      AB_MCTS_FINDING,
    ],
  },
];

export interface StudyJob extends Pick<StudyTable, 'model' | 'arms'> {
  task: string;
  taskOptions: Pick<StudyTable, 'feedback'>;
  seed: number;
  repeats: number;
  study: { id: string; title: string };
  problems: ArithmeticProblem[];
  budgets: { solutions: number }[];
}

export const lengthName = (steps: StepRange): string => `${steps.join('–')} steps`;

export function presetJob({ id, title, feedback, model, arms }: StudyPreset, steps: StepRange): StudyJob {
  return {
    ...{ task: 'arithmetic', taskOptions: { feedback }, seed: 1, repeats: 1, model, arms },
    study: { id, title: `${title}, ${lengthName(steps)}` },
    problems: makeArithmeticProblems({ count: PRESET_PROBLEMS, minSteps: steps[0], maxSteps: steps[1] }),
    budgets: STUDY_BUDGETS.map((solutions) => ({ solutions })),
  };
}
