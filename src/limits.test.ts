import { expect, test, vi } from 'vitest';
import { blindModel, checkAnswer, exportRun, importRun, importTask, solve } from './index.ts';
import { LIMITS } from './limits.ts';

// A tree of the real size takes too long to grow.
vi.mock('./limits.ts', async (original) => ({ LIMITS: { ...(await original()).LIMITS, nodes: 1200 } }));

test('a search stops short of the node limit, so that its run still imports', async () => {
  const request = { task: 'game24', problem: '1 1 1 1', method: 'self-consistency', model: blindModel() };
  const run = await solve({ ...request, budget: { steps: 5000 } });
  expect(run.stopReason).toBe('node-limit');
  expect(run.events.filter(({ type }) => type === 'node').length).toBeLessThanOrEqual(LIMITS.nodes);
  expect(importRun(exportRun(run)).events).toEqual(run.events);
});

test('a problem, a text option and a task file that are too long are refused', async () => {
  const long = 'x'.repeat(LIMITS.problemCharacters + 1);
  await expect(checkAnswer('open', long, 'a')).rejects.toThrow(/at most 100 kB/);
  await expect(checkAnswer('open', 'Why?', 'a', { taskOptions: { criteria: long } })).rejects.toThrow(
    /at most 100 kB/,
  );
  expect(() => importTask(' '.repeat(5_000_001))).toThrow(/at most 5 MB/);
});
