// The methods that work on whole attempts.
import { expect, test } from 'vitest';
import { spell } from '../../tests/support/letters.ts';
import { scriptedModel } from '../../tests/support/scripted-model.ts';
import { solve } from '../solve.ts';

const SCORES = { aa: 0.2, ab: 0.6, ac: 0.6, ba: 0.4, bb: 0.8, cc: 1 };
const search = (method, request) =>
  spell(method, { scores: SCORES, chains: ['aa', 'ab', 'ac', 'ba', 'bb', 'cc'], ...request });

test.each([
  ['repeated-sampling', ['finish', 'finish', 'finish', 'finish', 'finish', 'finish']],
  ['wider', ['finish', 'finish', 'finish', 'finish', 'finish', 'finish']],
  ['deeper', ['finish', 'refine aa', 'refine ab', 'refine ab', 'refine ab', 'refine bb']],
  ['alternate', ['finish', 'finish', 'refine ab', 'finish', 'refine ab', 'finish']],
])(
  '%s works on the best attempt, which only a higher score replaces, and stops at a pass',
  async (method, expected) => {
    const { picks, run } = await search(method);
    expect([picks, run.answer]).toEqual([expected, 'cc']);
  },
);

test('out of budget, the best failed attempt is named but is not the answer', async () => {
  const { run, word } = await search('repeated-sampling', { budget: { steps: 9 } });
  expect([run.status, run.answer, word(run.best), run.spent.steps]).toEqual([
    'not-found',
    undefined,
    'ab',
    8,
  ]);
});

test('Thompson takes the larger draw, and credits an action only when the best improves', async () => {
  const { decisions, picks } = await search('thompson', { seed: 3 });
  const turns = decisions('action').slice(1);
  const improved = [1, 0, 0, 1];
  expect(new Set(turns.map(({ action }) => action)).size).toBe(2);
  for (const [turn, { action, draws }] of turns.entries()) {
    expect(action).toBe(draws.refine.draw > draws.generate.draw ? 'refine' : 'generate');
    expect(picks[turn + 1]).toBe(
      action === 'generate' ? 'finish' : `refine ${['aa', 'ab', 'ab', 'ab', 'bb'][turn]}`,
    );
    const earlier = improved.filter((_, at) => at < turn && turns[at].action === action);
    expect(draws[action].count).toBe(earlier.length);
    expect(draws[action].mean * earlier.length).toBeCloseTo(earlier.filter(Boolean).length);
  }
});

test.each(['beta', 'gaussian'])(
  'AB-MCTS with the %s prior decides at every node, from the right scores',
  async (prior) => {
    const words = [...'abc'].flatMap((a) => [...'abc'].flatMap((b) => [...'abc'].map((c) => a + b + c)));
    const scores = Object.fromEntries(words.map((word, index) => [word, index / 30]));
    const { run, word } = await spell('ab-mcts', {
      length: 3,
      scores,
      chains: words,
      options: { prior, attempts: 27 },
    });
    const parents = new Map();
    const children = (parent) => [...parents.keys()].filter((child) => parents.get(child) === parent);
    const below = (parent) => children(parent).flatMap((child) => [child, ...below(child)]);
    const summary = (list) => ({
      count: list.length,
      mean: expect.closeTo(list.reduce((sum, one) => sum + scores[one], 0) / Math.max(1, list.length), 9),
    });
    let [at, levelsBelowRoot] = ['', 0];
    for (const { decision, work } of run.events) {
      if (decision) {
        expect(word(decision.node)).toBe(at);
        expect(decision).toMatchObject({
          widen: summary(children(at)),
          descend: summary(children(at).flatMap(below)),
        });
        const [first, second] = decision.leaders;
        expect(first !== undefined).toBe(decision.descend.draw > decision.widen.draw);
        if (at !== '') levelsBelowRoot++;
        if (!first) continue;
        at = word(first.node);
        expect(first).toMatchObject(summary([at, ...below(at)]));
        expect(first.draw).toBeGreaterThanOrEqual(second?.draw ?? -Infinity);
      } else if (work && work.kind !== 'check') {
        expect([work.kind, word(work.node)]).toEqual([at === '' ? 'finish' : 'refine', at]);
        parents.set(words[parents.size], at);
        at = '';
      }
    }
    expect(parents.size).toBe(27);
    expect(levelsBelowRoot).toBeGreaterThan(0);
  },
);

test('verbal Reflexion shows each attempt the last three reflections, and n trials cost 2n − 1 requests', async () => {
  const { picks, works, word } = await search('reflexion', { options: { trials: 5 } });
  expect(picks).toHaveLength(9);
  expect(picks.slice(0, 4)).toEqual(['finish', 'reflect aa', 'finish', 'reflect ab']);
  expect(works.findLast(({ kind }) => kind === 'finish').lessons.map(word)).toEqual(['ab', 'ac', 'ba']);
});

test('recheck redoes each step coolly, and rewrites from the first that differs, at the cost of one chain', async () => {
  // The second step that this model writes from any state is b.
  const { picks, works, run } = await spell('reflexion', {
    length: 3,
    chains: ['baa'],
    scores: { bba: 1 },
    options: { preset: 'study' },
  });
  expect(picks).toEqual(['finish', 'propose', 'propose b', 'finish bb']);
  expect(works.flatMap(({ temperature }) => temperature ?? [])).toEqual([0.7, 0.2, 0.2, 0.7]);
  expect(run).toMatchObject({ answer: 'bba', spent: { steps: 6 } });
});

test('AB-MCTS can start from the likeliest attempt', async () => {
  const model = scriptedModel(() => 'Answer: 4 + 9 + 10 + 13');
  const options = { greedyFirst: true, constrained: false, attempts: 3 };
  await solve({ task: 'game24', problem: '4 9 10 13', method: 'ab-mcts', model, options });
  expect(model.requests.map(({ temperature }) => temperature)).toEqual([0, 0.7, 0.7]);
});
