// Does Stop take effect within one forward pass? Real searches are stopped from the page at seeded moments.
import { parseArgs } from 'node:util';
import { randomSource } from '../src/search/random.ts';
import type { SearchRequest } from '../src/settings.ts';
import { positiveInteger, runCommand } from './flags.ts';
import { openInBrowser } from './in-browser.ts';
import { median } from './median.ts';
import type { Stop, StopPlan } from './stop/page.ts';
import type { Phase } from './stop/passes.ts';
import { markdownTable } from './table.ts';

interface Moment {
  name: string;
  phase: Phase;
  /** Stop comes in one of the first so many passes of the phase. */
  within: number;
  /** Each repeat's prompts differ from their first words, or the fast path would have nothing to prefill. */
  request: (below: (limit: number) => number) => SearchRequest;
}

const BUDGET = { steps: 5000 };
const sheep = (sentences: number, below: (limit: number) => number): string =>
  `${Array.from({ length: sentences }, () => `A farmer buys ${2 + below(900)} sheep.`).join(' ')} How many has she?`;

const MOMENTS: Moment[] = [
  {
    name: 'Prefill of a long prompt',
    phase: 'prefill',
    within: 2,
    request: (below) => ({
      task: 'word',
      problem: sheep(130, below),
      method: 'self-consistency',
      budget: BUDGET,
    }),
  },
  {
    name: 'Prefill in a tree search',
    phase: 'prefill',
    within: 2,
    request: (below) => ({
      task: 'game24',
      problem: Array.from({ length: 4 }, () => 30 + below(900)).join(' '),
      method: 'tot-bfs',
      budget: BUDGET,
    }),
  },
  {
    name: 'Decode',
    phase: 'decode',
    within: 12,
    request: (below) => ({
      task: 'word',
      problem: sheep(2, below),
      method: 'self-consistency',
      budget: BUDGET,
    }),
  },
];

function summary(stops: Stop[]): string[] {
  const [after, ratios] = [stops.map((stop) => stop.passesAfter), stops.map((stop) => stop.waitRatio)];
  return [
    `${after.filter((count) => count === 0).length} of ${stops.length}`,
    String(Math.max(...after)),
    median(ratios).toFixed(2),
    Math.max(...ratios).toFixed(2),
    median(stops.map((stop) => stop.longestPassMs)).toFixed(0),
  ];
}

runCommand(async () => {
  const { values } = parseArgs({
    options: {
      trials: { type: 'string', default: '10' },
      seed: { type: 'string', default: '1' },
      folder: { type: 'string' },
      gpu: { type: 'boolean', default: false },
    },
  });
  const [trials, seed] = [positiveInteger(values.trials, 'trials'), positiveInteger(values.seed, 'seed')];
  const page = await openInBrowser('bench/stop/page.ts', { folder: values.folder, realGpu: values.gpu });
  const rows: string[][] = [];
  let worst = 0;
  try {
    for (const fastPath of [true, false]) {
      await page.call('load', page.source, fastPath);
      const random = randomSource(seed);
      const below = (limit: number): number => Math.floor(random() * limit);
      for (const { name, phase, within, request } of MOMENTS) {
        const stops: Stop[] = [];
        for (let repeat = 0; repeat < trials; repeat++) {
          const when = { phase, passes: 1 + below(within), share: random() };
          const plan: StopPlan = { request: { ...request(below), seed: repeat }, fastPath, when };
          stops.push((await page.call('stopOnce', page.source, plan)) as Stop);
        }
        worst = Math.max(worst, ...stops.map((stop) => stop.passesAfter));
        rows.push([fastPath ? 'Fast path' : 'Public API', name, ...summary(stops)]);
      }
    }
  } finally {
    await page.close();
  }
  const header = ['Path', 'Stopped during', 'No pass after', 'Most passes after'];
  console.log(markdownTable([...header, 'Wait, median', 'Wait, worst', 'Longest pass, ms'], rows));
  console.log('\nThe wait is the time until the GPU is free, over the longest pass of the same run.');
  if (worst > 1) throw new Error(`${worst} passes started after a stop.`);
});
