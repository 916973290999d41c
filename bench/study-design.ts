// The share solved that the arithmetic study's reference implementation found in each cell.
import {
  PARTIAL,
  PASS_FAIL,
  type Simulated,
  type StepRange,
  type StudyTable,
  WRONG_APPROACH,
} from '../src/lessons/study.ts';
import {
  compare,
  type Comparison,
  makeArithmeticProblems,
  type Model,
  simulatedModel,
} from '../src/index.ts';

export const TOLERANCE = 0.03;

export interface Experiment extends StudyTable {
  steps: StepRange;
  /** By budget in whole solutions, one figure an arm. Arms beyond these have no reference. */
  reference: Record<number, number[]>;
}

export const EXPERIMENTS: Experiment[] = [
  {
    ...PASS_FAIL,
    steps: [5, 8],
    reference: {
      2: [0.27, 0.44, 0.51, 0.49, 0.5, 0.3, 0.3],
      4: [0.37, 0.63, 0.64, 0.69, 0.7, 0.67, 0.69],
      8: [0.52, 0.78, 0.66, 0.83, 0.84, 0.88, 0.9],
      16: [0.59, 0.88, 0.69, 0.86, 0.86, 0.93, 0.94],
    },
  },
  { ...PARTIAL, steps: [3, 4], reference: { 4: [0.85, 0.99, 0.96, 0.96, 0.95, 0.92] } },
  { ...PARTIAL, steps: [5, 6], reference: { 4: [0.7, 0.99, 0.89, 0.91, 0.87, 0.83] } },
  {
    ...PARTIAL,
    steps: [7, 9],
    reference: {
      4: [0.51, 0.97, 0.79, 0.83, 0.74, 0.67],
      8: [0.69, 1, 0.98, 0.99, 0.94, 0.9],
      16: [0.82, 1, 1, 1, 0.99, 0.99],
    },
  },
  {
    ...WRONG_APPROACH,
    steps: [3, 4],
    reference: {
      4: [0.63, 0.5, 0.69, 0.66, 0.63, 0.62],
      8: [0.82, 0.5, 0.86, 0.85, 0.84, 0.82],
      16: [0.92, 0.5, 0.95, 0.95, 0.96, 0.92],
    },
  },
  {
    ...WRONG_APPROACH,
    steps: [7, 9],
    reference: {
      4: [0.32, 0.48, 0.49, 0.49, 0.44, 0.4],
      8: [0.5, 0.5, 0.74, 0.71, 0.68, 0.64],
      16: [0.68, 0.5, 0.86, 0.85, 0.88, 0.83],
    },
  },
];

const build = ({ kind: _kind, ...options }: Simulated): Model => simulatedModel(options);

/** One row of a table: every arm at one budget, on `count` fresh problems. */
export async function runRow(experiment: Experiment, solutions: number, count: number): Promise<Comparison> {
  const { feedback, model, arms, steps } = experiment;
  const comparison = await compare({
    task: 'arithmetic',
    taskOptions: { feedback },
    problems: makeArithmeticProblems({ count, minSteps: steps[0], maxSteps: steps[1] }),
    model: build(model),
    arms: arms.map((arm) => ({ ...arm, evaluator: arm.evaluator && build(arm.evaluator) })),
    budgets: [{ solutions }],
  });
  if (comparison.status !== 'finished') throw new Error(comparison.error);
  return comparison;
}
