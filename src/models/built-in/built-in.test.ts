import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import pLimit from 'p-limit';
import { describe, expect, test } from 'vitest';
import { makes24 } from '../../../tests/support/makes-24.ts';
import { blindModel, builtInModel, exportRun, importRun, resumeRun, solve } from '../../index.ts';
import { METHODS } from '../../methods/registry.ts';
import { FastPath } from '../fast/fast-path.ts';
import { builtIn } from './backend.ts';
import { CpuRuntime } from './cpu-runtime.ts';
import { VERSION } from './description.ts';
import { loadLlama, readFile } from './files.ts';
import { vocabulary } from './vocabulary.ts';

const REFERENCE = JSON.parse(readFileSync('tests/fixtures/built-in-logits.json', 'utf8'));
const HAND = { task: 'game24', problem: '4 9 10 13' };
const model = builtInModel();
const callsOf = ({ events }) => events.flatMap(({ calls = [] }) => calls);

test('the weights are those of this version, and at most 4 MB', async () => {
  const weights = await readFile('WEIGHTS');
  expect(weights.length).toBeLessThanOrEqual(4e6);
  expect([VERSION, createHash('sha256').update(weights).digest('hex').slice(0, 16)]).toEqual([
    1,
    '8c72077b33d8af94',
  ]);
});

test('its tokens and logits on the CPU are PyTorch’s, from a fresh sequence and from a fork', async () => {
  const path = new FastPath(new CpuRuntime(await loadLlama()), vocabulary, pLimit(1), () => undefined);
  for (const { prompt, tokens, logits } of REFERENCE) {
    expect(vocabulary.encode(prompt)).toEqual(tokens);
    expect(vocabulary.decode(tokens)).toBe(prompt);
    for (let time = 0; time < 2; time++) {
      const ours = await path.probe(tokens, { tokens: [...logits.keys()] });
      expect(Math.max(...logits.map((logit, token) => Math.abs(logit - ours[token])))).toBeLessThan(0.001);
    }
  }
});

test('the runtime gives back every page, however its sequences were forked and cut', async () => {
  const runtime = new CpuRuntime(await loadLlama());
  runtime.add(1);
  await runtime.forward([{ sequence: 1, tokens: Array(20).fill(30), probes: [] }]);
  runtime.fork(1, 2, 17);
  expect(runtime.pages - runtime.freePages()).toBe(4);
  runtime.trim(2, 1);
  runtime.remove(1);
  expect(runtime.pages - runtime.freePages()).toBe(1);
});

test('auto solves a hand through prompts that are logged and charged', async () => {
  const run = await solve({ ...HAND, model });
  expect(run).toMatchObject({ status: 'verified', notes: [], settings: { chosenMethod: 'best-first' } });
  expect(makes24(HAND.problem, run.answer)).toBe(true);
  const calls = callsOf(run);
  expect(calls[0].question).toBe('24 from 4 9 10 13? How?');
  expect(calls.find(({ probabilities }) => probabilities).question).toMatch(/^24 from \S+ \S+ \S+\?$/);
  expect(run.spent.calls).toBe(calls.length);
  expect(run.spent.generatedTokens).toBeGreaterThanOrEqual(calls.length);
  expect(importRun(exportRun(run)).settings.model).toEqual({ kind: 'built-in', version: VERSION });
});

test('it solves far more held-out puzzles of five numbers than the blind search', async () => {
  const puzzles = readFileSync('bench/data/five-numbers.jsonl', 'utf8')
    .trim()
    .split('\n')
    .slice(-10)
    .map((line) => JSON.parse(line));
  const solvedBy = async (solver) => {
    const runs = puzzles.map(({ numbers, target }) =>
      solve({
        task: 'game24',
        problem: numbers,
        taskOptions: { count: 5, target },
        model: solver,
        budget: { steps: 100 },
      }),
    );
    return (await Promise.all(runs)).filter(({ status }) => status === 'verified').length;
  };
  expect(await solvedBy(model)).toBeGreaterThanOrEqual(7);
  expect(await solvedBy(blindModel())).toBeLessThanOrEqual(2);
});

describe.each(Object.values(METHODS))('$id', ({ id: method, presets }) => {
  test.each([undefined, ...Object.keys(presets)])('works with the preset %s', async (preset) => {
    const request = { task: 'game24', method, options: { preset }, model, budget: { steps: 30 } };
    const easy = await solve({ ...request, problem: '4 6', taskOptions: { count: 2 } });
    expect(easy).toMatchObject({ status: 'verified', answer: '6 * 4' });
    const hopeless = await solve({ ...request, problem: '1 1 2 2' });
    expect(hopeless.status).toBe('not-found');
    expect(hopeless.events.filter(({ node }) => node?.rejected)).toEqual([]);
    if (preset !== 'original') expect(hopeless.spent.steps).toBeLessThanOrEqual(30);
  });

  test('keeps to a budget in tokens', async () => {
    const run = await solve({
      task: 'game24',
      problem: '1 1 2 2',
      method,
      model,
      budget: { generatedTokens: 40 },
    });
    expect(run.error).toBeUndefined();
    expect(run.spent.generatedTokens).toBeLessThanOrEqual(40);
  });
});

test('a search is the same with a full cache and an empty one, and can be continued', async () => {
  const request = { task: 'game24', problem: '5 10 11 12', budget: { steps: 20 } };
  const [warm, cold] = [
    await solve({ ...request, model }),
    await solve({ ...request, model: builtInModel() }),
  ];
  expect(warm.events).toEqual(cold.events);
  const longer = await resumeRun(warm, { model, addBudget: { steps: 10 } }).result;
  expect(longer.spent.steps).toBeGreaterThan(warm.spent.steps);
});

test('a refinement takes a step that was not tried, from a state on the failed path', async () => {
  const run = await solve({
    task: 'game24',
    problem: '5 10 11 12',
    method: 'deeper',
    model,
    budget: { steps: 12 },
  });
  const refinements = run.events.filter(({ work }) => work?.kind === 'refine');
  const nodes = run.events.flatMap(({ node }) => node ?? []);
  const pathTo = (id) => (id === undefined ? [] : [id, ...pathTo(nodes[id].parent)]);
  expect(refinements.length).toBeGreaterThan(1);
  for (const { work, result } of refinements) expect(pathTo(work.node)).toContain(result.from);
  expect(new Set(nodes.map(({ parent, text }) => `${parent} ${text}`)).size).toBe(nodes.length);
});

test.each([
  [{ problem: '4 9 10 14' }, /beyond.*training/],
  [{ problem: '0 9 10 13' }, /beyond.*training/],
  [{ taskOptions: { target: 100 } }, /beyond.*training/],
  [{ problem: '1 2 3 4 5 9999', taskOptions: { count: 6 } }, /beyond.*training/],
  [{ prompts: { reflect: { system: 'Think.' } } }, /edited ones were not used/],
  [{ method: 'cot' }, /no free text/],
  [{ method: 'direct' }, /direct answer is a chain/],
  [{ method: 'tot-bfs', options: { writtenVerdicts: 1 } }, /cannot write a value or a rating/],
  [{ method: 'reflexion', problem: '1 1 2 2' }, /reflection/],
])('%j is marked', async (asked, note) => {
  const { notes } = await solve({ ...HAND, model, budget: { steps: 8 }, ...asked });
  expect(notes).toEqual([expect.stringMatching(note)]);
});

test('another task, engine or version is refused', async () => {
  await expect(solve({ task: 'word', problem: 'What is 1 + 1?', model })).rejects.toThrow(/cannot chat/);
  expect(() => builtInModel({ engine: 'gpu' })).toThrow(/cpu or webllm/);
  await expect(builtIn.open({ kind: 'built-in', version: 7 }, {})).rejects.toThrow(/needs version 7/);
});
