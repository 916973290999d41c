// One greedy attempt against searches that may generate several times its tokens. docs/reference/benchmarks.md has the flags.
import { parseArgs } from 'node:util';
import { autoChoice } from '../src/auto.ts';
import {
  type Arm,
  blindModel,
  type Cell,
  compare,
  type ComparedBudget,
  InputError,
  type Model,
  ModelError,
} from '../src/index.ts';
import { findTask } from '../src/settings.ts';
import { COMMON_FLAGS, positiveInteger, runCommand } from './flags.ts';
import { pooled } from './pool.ts';
import { connect } from './server.ts';
import { loadRepairs, loadTaskProblems } from './task-problems.ts';
import { taskReport } from './task-report.ts';

const GREEDY: Arm = { name: 'greedy', method: 'cot', options: { temperature: 0 } };
const SAMPLING: Arm = { method: 'auto', options: { forks: 0 } };

const OWN_ARMS: Record<string, { arm: Arm; budget?: ComparedBudget }> = {
  // What Solve runs.
  rivals: { arm: { method: 'auto', rivals: true } },
  // For patterns: what the listed pieces give with no search, and with no model.
  'greedy-pieces': {
    arm: { method: 'cot', options: { temperature: 0, constrained: true } },
    budget: { solutions: 1 },
  },
  blind: {
    arm: { method: 'auto', model: blindModel(), repeats: 10 },
    budget: { solutions: 16 },
  },
};

runCommand(async () => {
  const { values: flags } = parseArgs({
    options: {
      ...COMMON_FLAGS,
      task: { type: 'string', default: 'code' },
      problems: { type: 'string' },
      count: { type: 'string', default: '40' },
      skip: { type: 'string' },
      arms: { type: 'string', default: 'auto,repeated-sampling,reflexion,lats,ab-mcts' },
      times: { type: 'string', default: '16' },
      repair: { type: 'boolean', default: false },
      tokens: { type: 'string' },
      jobs: { type: 'string', default: '1' },
      tuning: { type: 'boolean', default: false },
    },
  });
  const { task, problems: file, tuning } = flags;
  if (file === undefined) throw new InputError('Name a problem file with --problems.');
  const all = loadTaskProblems(task, file, tuning);
  const problems = (flags.repair ? await loadRepairs(task, file, tuning) : all)
    .slice(flags.skip === undefined ? 0 : positiveInteger(flags.skip, 'skip'))
    .slice(0, positiveInteger(flags.count, 'count'));
  const server = await connect(flags);
  const model: Model = { ...server.model, thinker: (tree, wording) => pooled(server).thinker(tree, wording) };
  const { maxTokens } = autoChoice(findTask(task)).options;

  async function measure(arm: Arm, budget: ComparedBudget, given = problems): Promise<Cell> {
    const { cells, error } = await compare({
      ...{ task, problems: given, model, budgets: [budget] },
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

  const greedy = await measure(GREEDY, { solutions: 1 });
  const generatedTokens =
    flags.tokens === undefined
      ? Math.floor(positiveInteger(flags.times, 'times') * greedy.cost.generatedTokens)
      : positiveInteger(flags.tokens, 'tokens');
  const searches: Cell[] = [];
  for (const name of flags.arms.split(',').filter(Boolean)) {
    const own = Object.hasOwn(OWN_ARMS, name) ? OWN_ARMS[name] : undefined;
    searches.push(await measure({ name, method: name, ...own?.arm }, own?.budget ?? { generatedTokens }));
  }
  if (flags.repair) {
    const afresh = problems.flatMap(({ id }) => all.filter((problem) => problem.id === id));
    searches.push(
      await measure({ ...GREEDY, name: 'greedy, afresh' }, { solutions: 1 }, afresh),
      await measure({ ...SAMPLING, name: 'sampling, afresh' }, { generatedTokens }, afresh),
    );
  }
  console.log(
    `${server.name}, ${problems.length} ${task} problems, ${generatedTokens} generated tokens each\n`,
  );
  console.log(taskReport(greedy, searches));
});
