import { describe, expect, test } from 'vitest';
import { makes24 } from '../../tests/support/makes-24.ts';
import { nodesOf, repliesOf, scriptedModel, verdict } from '../../tests/support/scripted-model.ts';
import { blindModel, solve } from '../index.ts';
import { game24 } from '../tasks/game24/task.ts';

const search = (request) => solve({ task: 'game24', problem: '4 9 10 13', method: 'tot-bfs', ...request });
const beams = (run) => run.events.filter(({ type }) => type === 'decision').map(({ decision }) => decision);
const keptStates = (run, beam) => beam.kept.map(({ node }) => nodesOf(run)[node].state);

describe('with the small-model defaults', () => {
  test.each(['3 3 8 8', '1 5 5 5', '1 3 4 6', '4 9 10 13', '0 0 4 6'])(
    'the blind model solves %s with any seed',
    async (problem) => {
      for (const seed of [0, 1, 2]) {
        const run = await search({ problem, model: blindModel(), budget: { steps: 5000 }, seed });
        expect(run).toMatchObject({ status: 'verified', stopReason: 'solved' });
        expect(makes24(problem, run.answer)).toBe(true);
      }
    },
  );

  test.each(['1 1 1 1', '5 10 12 11'])(
    '%s has no answer, and every state is tried before giving up',
    async (problem) => {
      const run = await search({ problem, model: blindModel(), budget: { steps: 100_000 } });
      expect(run).toMatchObject({ status: 'not-found', stopReason: 'finished' });
      expect(run.answer).toBeUndefined();
      const world = game24.createWorld(problem, {});
      const states = new Map([[world.key(world.root), world.root]]);
      for (const state of states.values()) {
        for (const step of world.legal(state)) {
          const next = world.apply(state, step).state;
          if (!states.has(world.key(next))) states.set(world.key(next), next);
        }
      }
      expect(new Set(nodesOf(run).map(({ state }) => state))).toEqual(new Set(states.keys()));
    },
  );

  test('a model that rates every state hopeless still finds the answer', async () => {
    const model = scriptedModel((_, { choices, readFirstToken }) =>
      readFirstToken ? verdict(0) : choices[0],
    );
    expect((await search({ problem: '1 5 5 5', model, budget: { steps: 5000 } })).status).toBe('verified');
  });

  test('it follows the values, and stops at the first pass', async () => {
    const good = { 'Numbers: 4 9 10 13': '13 - 9', 'Numbers: 4 4 10': '10 - 4', '4 6: 24 =': '6 * 4' };
    const model = scriptedModel((question, { choices, readFirstToken }) => {
      if (readFirstToken) return verdict({ '4 4 10': 0.9, '4 6': 0.8 }[question] ?? 0.1);
      // The good step comes last among each state's proposals, so only its value can lift it.
      const turn = model.requests.filter(({ messages }) => messages.at(-1).content === question).length;
      return question in good && (turn === 2 || question.endsWith('=')) ? good[question] : choices[0];
    });
    const run = await search({ model, options: { firstRuns: 2, runs: 2, beam: 1, lastBeam: 1 } });
    expect(beams(run).map((beam) => keptStates(run, beam))).toEqual([['4 4 10'], ['4 6']]);
    expect(run).toMatchObject({ status: 'verified', answer: '(10 - 4) * (13 - 9)', spent: { steps: 5 } });
  });

  test('a tried step is masked out, and an equal state is valued once', async () => {
    const model = scriptedModel((_, { choices, readFirstToken }) =>
      readFirstToken ? verdict(0.5) : choices[0],
    );
    const run = await search({ problem: '5 10 12 11', model });
    const nodes = nodesOf(run);
    expect(new Set(nodes.map(({ parent, state }) => `${parent} ${state}`)).size).toBe(nodes.length);
    expect(nodes.some(({ duplicateOf }) => duplicateOf !== undefined)).toBe(true);
    const valued = repliesOf(run, 'value').map(({ work }) => nodes[work.node].state);
    expect(new Set(valued).size).toBe(valued.length);
  });

  test('a goal reached with the last step of the budget is returned', async () => {
    const full = await search({ problem: '1 2 3 4', model: blindModel() });
    const withBudget = (steps) => search({ problem: '1 2 3 4', model: blindModel(), budget: { steps } });
    expect((await withBudget(full.spent.steps)).answer).toBe(full.answer);
    expect(await withBudget(full.spent.steps - 1)).toMatchObject({
      status: 'not-found',
      stopReason: 'budget',
    });
  });

  test('24 with numbers left over is no win', async () => {
    const model = scriptedModel((_, { choices, readFirstToken }) =>
      readFirstToken ? verdict(0.9) : (choices.find((step) => step === '4 * 6') ?? choices[0]),
    );
    const run = await search({ problem: '4 6 97 991', model, budget: { steps: 40 } });
    expect(nodesOf(run)[1].state).toBe('24 97 991');
    expect(run.status).toBe('not-found');
  });
});

describe('the published presets', () => {
  const proposals = {
    'Numbers: 4 9 10 13':
      '4 + 9 = 13 (left: 10 13 13)\n9 + 4 = 13\n4 * 9 = 36\n10 / 9 = 1\n13 - 9 = 4 (left: 4)\n9 + 10 = 19\n9 * 10 = 90\n13 + 4 = 17',
    'Numbers: 4 4 10': '4 + 4 = 8\n10 - 4 = 6',
    'Numbers: 4 6': '4 + 6 = 10\n4 * 6 = 24',
  };
  const writer = (values) =>
    scriptedModel((question, { messages }) =>
      messages[0].content.startsWith('Judge')
        ? `Let me see.\n${values[question.slice(9)] ?? 'impossible'}`
        : (proposals[question] ?? ''),
    );
  const values = { '4 4 10': 'sure', '10 13 36': 'likely', '4 6': 'Sure.' };

  test('minimal runs the proposer twice, averages three values and keeps three', async () => {
    const model = writer(values);
    const run = await search({ model, options: { preset: 'minimal' } });
    const [beam] = beams(run);
    expect(keptStates(run, beam)).toEqual(['4 4 10', '10 13 36', '10 13 13']);
    expect(beam.kept.map(({ priority }) => priority)).toEqual([1, 0.5, 0]);
    expect(repliesOf(run, 'propose').filter(({ work }) => work.node === 0)).toHaveLength(2);
    expect(repliesOf(run, 'value').filter(({ work }) => work.node === 1)).toHaveLength(3);
    expect(
      new Set(
        model.requests.map(({ temperature, maxTokens, choices }) =>
          String([temperature, maxTokens, choices]),
        ),
      ),
    ).toEqual(new Set(['0.55,500,']));
    expect(nodesOf(run).find(({ text }) => text === '10 / 9 = 1').rejected).toBe(
      'The result is 10/9, not 1.',
    );
    expect(run.status).toBe('verified');
  });

  test('paper keeps five, by the sum of 20, 1 and 0.001 over 60', async () => {
    const run = await search({ model: writer(values), options: { preset: 'paper' } });
    const sums = beams(run)[0].kept.map(({ priority }) => Number((priority * 60).toFixed(6)));
    expect(sums).toEqual([60, 3, 0.003, 0.003, 0.003]);
    expect(run.status).toBe('verified');
  });

  test('minimal ends at a level where every value is 0', async () => {
    const run = await search({ model: writer({}), options: { preset: 'minimal' } });
    expect(run).toMatchObject({ status: 'not-found', stopReason: 'finished' });
    expect(repliesOf(run, 'propose')).toHaveLength(2);
  });

  test('a preset makes one pass, however much budget is left', async () => {
    const run = await search({
      problem: '5 10 12 11',
      model: blindModel(),
      options: { preset: 'paper' },
      budget: { steps: 9999 },
    });
    expect(beams(run).map(({ pass, depth }) => [pass, depth])).toEqual([
      [1, 1],
      [1, 2],
    ]);
  });
});
