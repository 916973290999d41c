import { readFileSync } from 'node:fs';
import { InputError } from '../../src/errors.ts';
import type { TextReply } from '../../src/models/text-model.ts';
import type { SearchRequest } from '../../src/settings.ts';
import { writeCodeProblem } from '../../src/tasks/code/problem.ts';

export const RECORDING_FILE = 'bench/speed/recorded-replies.json';

export interface Recording {
  model: string;
  /** Each with its request's seed. */
  replies: [seed: number, reply: TextReply][];
}

/** By workload. */
export const readRecordings = (): Record<string, Recording> =>
  JSON.parse(readFileSync(RECORDING_FILE, 'utf8')) as Record<string, Recording>;

// The puzzle has no answer, so every search spends its whole budget.
const GAME = { task: 'game24', problem: '5 10 12 11', budget: { steps: 100 } };

// No recorded sample passes the last test, so all are written.
const SLUG = writeCodeProblem({
  description:
    'Turn a title into a slug for an address: lower-case words of letters and digits, joined by single hyphens.',
  signature: 'function slugify(title)',
  tests: [
    'slugify("Hello, World!") => "hello-world"',
    'slugify("  Top 10   tips ") => "top-10-tips"',
    'slugify("Smørrebrød -- a guide") => "smorrebrod-a-guide"',
  ].join('\n'),
});

const WORKLOADS: Record<string, SearchRequest> = {
  'code, 16 samples': {
    task: 'code',
    problem: SLUG,
    method: 'repeated-sampling',
    options: { greedyFirst: true, temperature: 0.8, maxTokens: 400 },
    budget: { steps: 16 },
  },
  'code, auto': { task: 'code', problem: SLUG },
  'tot-bfs': { ...GAME, method: 'tot-bfs' },
  'self-consistency, 16 samples': { ...GAME, method: 'self-consistency', options: { samples: 16 } },
  'repeated-sampling, 300 tokens': {
    ...GAME,
    method: 'repeated-sampling',
    options: { constrained: true },
    budget: { generatedTokens: 300 },
  },
  'lats, 8 in flight': { ...GAME, method: 'lats', options: { inFlight: 8 } },
  'lats, 1 in flight': { ...GAME, method: 'lats' },
};

/** Those whose names start with `only`. */
export function chosenWorkloads(only = ''): [name: string, request: SearchRequest][] {
  const chosen = Object.entries(WORKLOADS).filter(([name]) => name.startsWith(only));
  if (chosen.length > 0) return chosen;
  throw new InputError(`--only must be the start of one of: ${Object.keys(WORKLOADS).join('; ')}.`);
}
