import { expect, test } from 'vitest';
import { nodesOf, repliesOf } from '../../../tests/support/scripted-model.ts';
import { simulatedModel, solve } from '../../index.ts';
import { Behaviour } from './behaviour.ts';

const SUMS = Array.from({ length: 10_000 }, (_, value) => ({
  value: BigInt(value),
  operation: { operator: '+', operand: 38n },
  index: 0,
}));
const tenBillion = new Behaviour(1e10);
const blindSpots = (behaviour) => SUMS.filter((sum) => behaviour.draw(sum, 0, [], 0.5) !== sum.value + 38n);
const [blind] = blindSpots(tenBillion);
const plain = SUMS.find((sum) => sum !== blind);

function shares(sum, banned) {
  const [correct, bug, ...careless] = tenBillion.distribution(sum, 0.7, banned).map(([, chance]) => chance);
  return [correct, bug, careless.reduce((a, b) => a + b)].map((share) => share.toFixed(3));
}

test('correct, buggy and careless steps have the study’s probabilities', () => {
  expect(shares(plain)).toEqual(['0.860', '0.024', '0.116']);
  expect(shares(blind)).toEqual(['0.234', '0.734', '0.032']);
});

test('a ban shares a value’s probability out, and carelessness keeps its weight', () => {
  expect(shares(blind, [blind.value + 28n])).toEqual(['0.881', '0.000', '0.119']);
  expect(shares(plain, [plain.value + 39n])).toEqual(shares(plain));
});

test('8% of steps are blind spots, and a larger model has some of the same ones', () => {
  const [small, large] = [blindSpots(tenBillion), blindSpots(new Behaviour(1e11))];
  expect(Math.abs(small.length - 800)).toBeLessThan(80);
  expect(Math.abs(large.length - 640)).toBeLessThan(70);
  expect(large.filter((sum) => !small.includes(sum))).toEqual([]);
});

const chain = (options, request) =>
  solve({
    task: 'arithmetic',
    problem: '47, + 38, * 6, - 95, * 4',
    method: 'cot',
    model: simulatedModel(options),
    ...request,
  });

test('its own temperature replaces the method’s', async () => {
  const answers = async (options) => {
    const runs = await Promise.all(
      [1, 2, 3, 4, 5, 6].map((seed) => chain(options, { seed, options: { temperature: 2 } })),
    );
    return new Set(runs.map((run) => nodesOf(run).at(-1).answer)).size;
  };
  expect(await answers({ temperature: 0 })).toBe(1);
  expect(await answers({})).toBeGreaterThan(3);
});

test('a wrong approach is never refined into a pass', async () => {
  const run = await chain({ wrongApproach: 1 }, { method: 'deeper', budget: { steps: 100 } });
  expect(run.status).toBe('not-found');
  expect(repliesOf(run, 'refine').length).toBeGreaterThan(10);
});

test('other tasks and sizes out of range are refused before the run', async () => {
  await expect(chain({}, { task: 'game24', problem: '1 2 3 4' })).rejects.toThrow(/only do chain arithmetic/);
  expect(() => simulatedModel({ parameters: 7 })).toThrow(/parameters\) must be a number from 1000000/);
});
