// Success against tokens, on the same functions in JavaScript and in Python. docs/reference/benchmarks.md has the flags.
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { type Arm, compare, InputError, type Model, ModelError, type Trial } from '../../src/index.ts';
import type { TextModel } from '../../src/models/text-model.ts';
import { COMMON_FLAGS, positiveInteger, runCommand } from '../flags.ts';
import { pooled } from '../pool.ts';
import { connect } from '../server.ts';
import { markdownTable, percent, points } from '../table.ts';
import { loadTaskProblems } from '../task-problems.ts';
import { budgetToSpend, leadOf, meanTokens, type Runs, solvedBy, underBudget } from './curve.ts';
import { plot } from './plot.ts';

const TASKS = ['code', 'python'] as const;
const GREEDY: Arm = { method: 'cot', options: { temperature: 0, maxTokens: 400 } };
const SAMPLING: Arm = { method: 'auto', options: { forks: 0 } };
const AB_MCTS: Arm = { method: 'ab-mcts', options: { greedyFirst: true, temperature: 0.8, maxTokens: 400 } };
const AUTO: Arm = { method: 'auto' };
const ATTEMPTS = 8;
/** A revision is longer than a fresh attempt. */
const AB_MCTS_ATTEMPTS = 6;
/** The tasks' usual budget. Forks are short, so auto needs more attempts to spend as much as sampling. */
const AUTO_ATTEMPTS = 16;

type Measured = (Trial & Runs[number][number])[][];

function report(arms: Record<string, Measured>, sampling: Runs, auto: Runs): string {
  const row = (name: string, runs: Runs): string[] => [
    ...[name, percent(solvedBy(runs)), runs === sampling ? '' : points(leadOf(runs, sampling))],
    ...TASKS.map((_, task) => String(runs.filter((ofProblem) => ofProblem[task]?.solved).length)),
    String(Math.round(meanTokens(runs))),
  ];
  const cut = Object.entries({ 'equal tokens': 1, 'half the tokens': 0.5 }).map(([name, share]) => {
    const budget = budgetToSpend(auto, share * meanTokens(sampling));
    return row(`auto, ${name} (a budget of ${budget})`, underBudget(auto, budget));
  });
  const wrong = Object.entries(arms).map(([name, runs]) => {
    const verified = runs.flat().filter(({ status }) => status === 'verified');
    return `${name}: ${verified.filter(({ solved }) => !solved).length} of ${verified.length} verified answers are wrong.`;
  });
  const header = ['Search', 'Solved', 'Lead over sampling', 'JavaScript', 'Python', 'Mean tokens'];
  const rows = Object.entries(arms).map(([name, runs]) => row(name, runs));
  return [markdownTable(header, [...rows, ...cut]), ...wrong].join('\n');
}

runCommand(async () => {
  const { values: flags } = parseArgs({
    options: {
      ...COMMON_FLAGS,
      code: { type: 'string' },
      python: { type: 'string' },
      plot: { type: 'string' },
      jobs: { type: 'string', default: '1' },
      tuning: { type: 'boolean', default: false },
    },
  });
  const concurrency = positiveInteger(flags.jobs, 'jobs');
  const sets = TASKS.map((task) => {
    const file = flags[task];
    if (file === undefined) throw new InputError(`Name a problem file with --${task}.`);
    return { task, problems: loadTaskProblems(task, file, flags.tuning) };
  });
  const numbers = sets.map(({ problems }) => problems.map(({ id }) => id?.replace(/^\D+/, '')).join());
  if (new Set(numbers).size > 1)
    throw new InputError('The two files must hold the same problems, in the same order.');

  const server = await connect(flags);
  // So that one saved reply serves as the first attempt of every arm.
  const text: TextModel = ({ readTokens = false, ...request }, signal) =>
    server.text({ ...request, readTokens: readTokens || request.temperature === 0 }, signal);
  const thinker: Model['thinker'] = (tree, wording) =>
    pooled({ ...server, text }, { takesEndMarks: true }).thinker(tree, wording);

  async function measure(name: string, arm: Arm, solutions: number): Promise<Measured> {
    const byTask = sets.map(async (set) => {
      const { cells, error } = await compare({
        ...{
          ...set,
          concurrency,
          arms: [arm],
          budgets: [{ solutions }],
          model: { ...server.model, thinker },
        },
        onProgress: ({ done, total }) => console.error(`${name}, ${set.task}: ${done}/${total}`),
      });
      if (error !== undefined || !cells[0]) throw new ModelError(error);
      return cells[0].trials.flat().map((trial) => ({ ...trial, tokens: trial.spent.generatedTokens }));
    });
    const [first = [], second = []] = await Promise.all(byTask);
    return first.map((trial, problem) => [trial, ...second.slice(problem, problem + 1)]);
  }

  const greedy = await measure('greedy', GREEDY, 1);
  const [sampling, auto, abMcts] = await Promise.all([
    measure('sampling', SAMPLING, ATTEMPTS),
    measure('auto', AUTO, AUTO_ATTEMPTS),
    measure('ab-mcts', AB_MCTS, AB_MCTS_ATTEMPTS),
  ]);
  const arms = { greedy, sampling, 'ab-mcts': abMcts, auto };
  console.log(`${server.name}, ${greedy.length} problems in each language\n`);
  console.log(report(arms, sampling, auto));
  if (flags.plot !== undefined) writeFileSync(flags.plot, plot(arms));
});
