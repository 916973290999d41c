// One greedy attempt against searches that may generate 16 times its tokens. docs/reference/benchmarks.md has the flags.
import { parseArgs } from 'node:util';
import { autoChoice } from '../src/auto.ts';
import {
  type Arm,
  blindModel,
  type Cell,
  compare,
  type ComparedBudget,
  InputError,
  ModelError,
} from '../src/index.ts';
import { findTask } from '../src/settings.ts';
import { COMMON_FLAGS, positiveInteger, runCommand } from './flags.ts';
import { connect } from './server.ts';
import { loadTaskProblems } from './task-problems.ts';
import { taskReport } from './task-report.ts';

const TIMES_ONE_ATTEMPT = 16;

/** For patterns: what the listed pieces give with no search, and with no model. */
const CONTROLS: Record<string, { arm: Arm; budget: ComparedBudget }> = {
  'greedy-pieces': {
    arm: { method: 'cot', options: { temperature: 0, constrained: true } },
    budget: { solutions: 1 },
  },
  blind: {
    arm: { method: 'auto', model: blindModel(), repeats: 10 },
    budget: { solutions: TIMES_ONE_ATTEMPT },
  },
};

runCommand(async () => {
  const { values: flags } = parseArgs({
    options: {
      ...COMMON_FLAGS,
      task: { type: 'string', default: 'code' },
      problems: { type: 'string' },
      count: { type: 'string', default: '40' },
      arms: { type: 'string', default: 'auto,repeated-sampling,reflexion,lats,ab-mcts' },
      tokens: { type: 'string' },
      jobs: { type: 'string', default: '1' },
      tuning: { type: 'boolean', default: false },
    },
  });
  const { task } = flags;
  if (flags.problems === undefined) throw new InputError('Name a problem file with --problems.');
  const problems = loadTaskProblems(task, flags.problems, flags.tuning).slice(
    0,
    positiveInteger(flags.count, 'count'),
  );
  const server = await connect(flags);
  const { maxTokens } = autoChoice(findTask(task)).options;

  async function measure(arm: Arm, budget: ComparedBudget): Promise<Cell> {
    const { cells, error } = await compare({
      ...{ task, problems, model: server.model, budgets: [budget] },
      arms: [{ ...arm, options: { maxTokens, ...arm.options } }],
      concurrency: positiveInteger(flags.jobs, 'jobs'),
      onProgress: ({ done, total, place, trial }) =>
        console.error(
          `${done}/${total}: ${arm.name}, problem ${place.problem + 1}, ${trial.status}, ${trial.solved ? 'right' : 'wrong'}, ${trial.spent.generatedTokens} tokens`,
        ),
    });
    if (error !== undefined || !cells[0]) throw new ModelError(error);
    return cells[0];
  }

  const greedy = await measure(
    { name: 'greedy', method: 'cot', options: { temperature: 0 } },
    { solutions: 1 },
  );
  const generatedTokens =
    flags.tokens === undefined
      ? Math.floor(TIMES_ONE_ATTEMPT * greedy.cost.generatedTokens)
      : positiveInteger(flags.tokens, 'tokens');
  const searches: Cell[] = [];
  for (const name of flags.arms.split(',').filter(Boolean)) {
    const control = Object.hasOwn(CONTROLS, name) ? CONTROLS[name] : undefined;
    searches.push(
      await measure({ name, method: name, ...control?.arm }, control?.budget ?? { generatedTokens }),
    );
  }
  console.log(
    `${server.name}, ${problems.length} ${task} problems, ${generatedTokens} generated tokens each\n`,
  );
  console.log(taskReport(greedy, searches));
});
