// Which problems of a public file a task is tuned on, and which it is measured on.
import { readFileSync } from 'node:fs';
import { parseProblems, type ProblemItem } from '../src/index.ts';
import { resolveOptions } from '../src/search/options.ts';
import { findTask } from '../src/settings.ts';
import { readRegexProblem, writeRegexProblem } from '../src/tasks/regex/problem.ts';
import { shuffled } from './puzzles.ts';

/** HumanEval's problems whose tests or solutions are unsound. One split serves every language. */
const UNSOUND = /^(?:JavaScript|Python)\/(?:32|38|50|84|112|160|162)$/;
const TUNING_ROWS = 60;

/** HumanEval grows harder as it goes, so its tuning problems are spread through it. */
const isForTuning = (task: string, row: number): boolean =>
  task === 'code' || task === 'python' ? row % 4 === 0 : row < TUNING_ROWS;

/** Every third string to match, and every third to reject, only grades. */
export function holdBackAThird(problem: ProblemItem): ProblemItem {
  const { description, match, reject } = readRegexProblem(problem.text);
  const part = (held: boolean): { match: string[]; reject: string[] } => {
    const belongs = (_example: string, index: number): boolean => (index % 3 === 2) === held;
    return { match: match.filter(belongs), reject: reject.filter(belongs) };
  };
  return {
    ...problem,
    text: writeRegexProblem({ description, ...part(false) }),
    reference: writeRegexProblem(part(true)),
  };
}

/** In a fixed random order, so that the first few are a fair sample. */
export function loadTaskProblems(
  task: string,
  file: string,
  tuning: boolean,
  taskOptions = {},
): ProblemItem[] {
  const chosen = parseProblems(task, readFileSync(file, 'utf8'), { solutions: true, taskOptions }).filter(
    ({ id = '' }, row) => isForTuning(task, row) === tuning && !UNSOUND.test(id),
  );
  return shuffled(task === 'regex' ? chosen.map(holdBackAThird) : chosen, 1);
}

/** A bug that the visible tests miss is left out, since a search would have nothing to fix. */
export async function loadRepairs(task: string, file: string, tuning: boolean): Promise<ProblemItem[]> {
  const [found, repairs] = [findTask(task), [] as ProblemItem[]];
  for (const problem of loadTaskProblems(task, file, tuning, { repair: true })) {
    const world = found.createWorld(problem.text, resolveOptions(found.options, {}, task));
    if (world.original && (await world.check(world.original.state)).status === 'fail') repairs.push(problem);
  }
  return repairs;
}
