// The arithmetic study's experiments, as the page and the benchmark both run them.
import type { ModelDescription } from '../models/model.ts';
import type { Options } from '../search/options.ts';

export type Simulated = Extract<ModelDescription, { kind: 'simulated' }>;

export interface StudyArm {
  name: string;
  method: string;
  options?: Options;
  evaluator?: Simulated;
}

export interface StudyTable {
  title: string;
  feedback: 'pass-fail' | 'partial';
  model: Simulated;
  arms: StudyArm[];
}

export type StepRange = [fewest: number, most: number];

/** In whole solutions. */
export const STUDY_BUDGETS = [2, 4, 8, 16];

const simulated = (billions: number, wrongApproach = 0): Simulated => ({
  kind: 'simulated',
  parameters: billions * 1e9,
  wrongApproach,
});
const study = (name: string, method: string, options: Options = {}): StudyArm => ({
  name,
  method,
  options: { preset: 'study', ...options },
});
const withEvaluators = (arm: StudyArm): StudyArm[] =>
  [10, 100].map((billions) => ({
    ...arm,
    name: `${arm.name}, ${billions}B evaluator`,
    evaluator: simulated(billions),
  }));

export const SAMPLING = study('Sampling', 'repeated-sampling');
export const ORIGINAL_LATS = study('LATS original', 'lats', { preset: 'original' });
export const REPAIRED_LATS = study('LATS repaired', 'lats');
export const DEFAULT_LATS: StudyArm = { name: 'LATS default', method: 'lats' };

export const PASS_FAIL: StudyTable = {
  title: 'Pass/fail feedback',
  feedback: 'pass-fail',
  model: simulated(10),
  arms: [
    study('Self-consistency', 'self-consistency'),
    SAMPLING,
    study('Recheck', 'reflexion'),
    ...withEvaluators(ORIGINAL_LATS),
    ...withEvaluators(REPAIRED_LATS),
    DEFAULT_LATS,
  ],
};

export const PARTIAL: StudyTable = {
  title: 'Partial-score feedback',
  feedback: 'partial',
  model: simulated(10),
  arms: [
    study('Wider', 'wider'),
    study('Deeper', 'deeper'),
    study('Alternate', 'alternate'),
    study('Thompson', 'thompson'),
    study('AB-MCTS Beta', 'ab-mcts'),
    study('AB-MCTS Gaussian', 'ab-mcts', { prior: 'gaussian' }),
  ],
};

export const WRONG_APPROACH: StudyTable = {
  ...PARTIAL,
  title: 'Wrong approach in half of fresh attempts',
  model: simulated(10, 0.5),
};
