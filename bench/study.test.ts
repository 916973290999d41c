// A small sample of each table. `npm run bench` holds all cells to the full tolerance.
import { expect, test } from 'vitest';
import { compare, makeArithmeticProblems, simulatedModel } from '../src/index.ts';
import { EXPERIMENTS, runRow } from './study-design.ts';

const COUNT = 300;

test.each(EXPERIMENTS)(
  '$title, $steps steps: each cell at budget 4 is within sampling error of the reference',
  async (experiment) => {
    const { cells } = await runRow(experiment, 4, COUNT);
    for (const [arm, share] of experiment.reference[4].entries()) {
      const allowed = 0.005 + 3 * Math.sqrt((share * (1 - share)) / COUNT);
      expect(Math.abs(cells[arm].solved.value - share), cells[arm].arm).toBeLessThan(allowed);
    }
  },
);

test('the default LATS beats repeated sampling at every budget, with pass/fail feedback', async () => {
  const { differences } = await compare({
    task: 'arithmetic',
    taskOptions: { feedback: 'pass-fail' },
    problems: makeArithmeticProblems({ count: COUNT }),
    model: simulatedModel(),
    arms: [{ method: 'repeated-sampling' }, { method: 'lats' }],
    budgets: [2, 4, 8, 16].map((solutions) => ({ solutions })),
  });
  expect(differences.map(({ lead }) => lead.low > 0)).toEqual([true, true, true, true]);
});
