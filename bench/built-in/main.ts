// How many puzzles the built-in model solves: with `auto` beside its controls, and with every method.
import { createHash } from 'node:crypto';
import { parseArgs } from 'node:util';
import { autoChoice } from '../../src/auto.ts';
import { mean, wilson } from '../../src/compare/statistics.ts';
import { blindModel, builtInModel, type Model, solve, type SolveRequest } from '../../src/index.ts';
import { METHODS } from '../../src/methods/registry.ts';
import { builtIn } from '../../src/models/built-in/backend.ts';
import { readFile } from '../../src/models/built-in/files.ts';
import { deriveSeed } from '../../src/search/random.ts';
import { findTask } from '../../src/settings.ts';
import { COMMON_FLAGS, positiveInteger, runCommand } from '../flags.ts';
import { Journal } from '../journal.ts';
import { markdownTable, percent } from '../table.ts';
import { fiveNumbers, type Puzzle, rankedHands } from './puzzles.ts';

const HAND_STEPS = 62;
const FIVE_STEPS = 100;
const BUDGETS = [8, 16, 32, FIVE_STEPS];

type Arm = Pick<SolveRequest, 'method' | 'options'> & { name: string };

const AUTO = autoChoice(findTask('game24'), builtIn);
const ARMS: Arm[] = [
  { name: 'auto', method: 'auto' },
  ...Object.keys(METHODS).map((method) => ({ name: method, method })),
  { name: 'lats, study', method: 'lats', options: { preset: 'study' } },
];

interface Measured {
  solved: number;
  steps: number;
  calls: number;
}

const { values: flags } = parseArgs({
  options: {
    puzzles: COMMON_FLAGS.puzzles,
    cache: COMMON_FLAGS.cache,
    tuning: { type: 'boolean', default: false },
    methods: { type: 'boolean', default: false },
    // With several processes, each takes one part. A last run with neither flag prints the tables.
    part: { type: 'string', default: '1' },
    parts: { type: 'string', default: '1' },
  },
});

async function attempt(
  puzzle: Puzzle,
  seed: number,
  model: Model,
  arm: Omit<Arm, 'name'>,
  steps: number,
): Promise<Measured> {
  const { method, options } = arm;
  const { status, spent, error } = await solve({
    ...puzzle,
    method,
    options,
    model,
    seed,
    budget: { steps },
  });
  if (status === 'failed') throw new Error(error);
  return { solved: Number(status === 'verified'), steps: spent.steps, calls: spent.calls };
}

/** `auto` goes first, so that no other search has filled the cache. */
async function headline(puzzle: Puzzle, seed: number, steps: number) {
  const model = builtInModel();
  const auto = await attempt(puzzle, seed, model, { method: 'auto' }, steps);
  const { passes = 0, computedTokens = 0 } = model.work ?? {};
  const oneTry = await attempt(puzzle, seed, model, { method: 'cot', options: { temperature: 0 } }, steps);
  const blind = await attempt(puzzle, seed, blindModel(), AUTO, steps);
  return { auto, oneTry, blind, passes, computedTokens };
}

/** By arm and budget. They share one model, whose cache spares most of the arithmetic and changes no search. */
async function everyMethod(puzzle: Puzzle, seed: number): Promise<Measured[][]> {
  const model = builtInModel();
  const rows: Measured[][] = ARMS.map(() => []);
  for (const [index, arm] of ARMS.entries())
    for (const steps of BUDGETS) rows[index]?.push(await attempt(puzzle, seed, model, arm, steps));
  return rows;
}

async function measure<Result>(
  design: unknown[],
  puzzles: Puzzle[],
  one: (puzzle: Puzzle, seed: number) => Promise<Result>,
): Promise<Result[]> {
  const [part, parts] = [positiveInteger(flags.part, 'part'), positiveInteger(flags.parts, 'parts')];
  const hash = createHash('sha256')
    .update(await readFile('WEIGHTS'))
    .update(JSON.stringify([AUTO.method, AUTO.options, design]));
  const journal = new Journal<Result>(`${flags.cache}/built-in-${hash.digest('hex').slice(0, 12)}.jsonl`);
  const results: Result[] = [];
  for (const [index, puzzle] of puzzles.entries()) {
    if (index % parts !== part - 1) continue;
    results.push(await journal.getOrCompute(JSON.stringify(puzzle), () => one(puzzle, deriveSeed(1, index))));
  }
  return results;
}

const shareOf = (measured: (Measured | undefined)[]): number => mean(measured.map((one) => one?.solved ?? 0));

async function headlineRow(name: string, puzzles: Puzzle[], steps: number): Promise<string[]> {
  const results = await measure(['headline', steps], puzzles, (puzzle, seed) =>
    headline(puzzle, seed, steps),
  );
  const rate = (arm: 'auto' | 'oneTry' | 'blind'): string =>
    percent(wilson(shareOf(results.map((result) => result[arm])), results.length));
  const spent = [
    results.map(({ auto }) => auto.steps),
    results.map(({ passes }) => passes),
    results.map(({ computedTokens }) => computedTokens),
  ];
  return [
    ...[`${results.length} ${name}`, String(steps), rate('oneTry'), rate('blind'), rate('auto')],
    ...spent.map((values) => mean(values).toFixed(0)),
  ];
}

runCommand(async () => {
  const purpose = flags.tuning ? 'tuning' : 'test';
  const rows = [await headlineRow('of five numbers', fiveNumbers(purpose), FIVE_STEPS)];
  if (flags.puzzles)
    rows.unshift(await headlineRow('ranked hands', rankedHands(flags.puzzles, purpose), HAND_STEPS));
  const header = [
    'Puzzles',
    'Budget',
    'One try',
    'Blind',
    'Auto',
    'Steps',
    'Forward passes',
    'Tokens computed',
  ];
  console.log(markdownTable(header, rows));
  if (!flags.methods) return;

  const results = await measure([ARMS, BUDGETS], fiveNumbers(purpose), everyMethod);
  const byMethod = ARMS.map(({ name }, arm) => [
    name,
    ...BUDGETS.map(
      (_, budget) => `${(100 * shareOf(results.map((result) => result[arm]?.[budget]))).toFixed(1)}%`,
    ),
    mean(results.map((result) => result[arm]?.at(-1)?.calls ?? 0)).toFixed(0),
  ]);
  console.log(
    `\n${markdownTable(['Method', ...BUDGETS.map((steps) => `${steps} steps`), 'Calls'], byMethod)}`,
  );
});
