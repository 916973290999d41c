import { expect, test } from 'vitest';
import { nodesOf, repliesOf, scriptedModel } from '../../tests/support/scripted-model.ts';
import { Log } from '../search/log.ts';
import { resumeRun, solve } from '../solve.ts';

const PROBLEM =
  'Description: Double a number.\nSignature: function double(n)\nTests:\ndouble(3) => 6\ndouble(0) => 0';
const HEAD = '```javascript\nfunction double(n) {\n  return';
const TAIL = ';\n}\n```';
const fenced = (result) => `${HEAD} ${result}${TAIL}`;

const written = (token, others = {}) => ({
  token,
  likeliest: Object.entries({ [token]: 0, ...others }).map(([token, logprob]) => ({ token, logprob })),
});

/** It would return `n`, and gives these others their log odds. Whatever it goes on from, it only closes. */
function unsureModel(others, reply = () => fenced('n')) {
  return scriptedModel((question, { opening, readTokens }) => {
    if (opening) return { text: opening + TAIL, tokens: [written(TAIL)] };
    const tokens = [written(HEAD), written(' n', others), written(TAIL)];
    return { text: reply(question), ...(readTokens && { tokens }) };
  });
}

const search = (model, rest) => solve({ task: 'code', problem: PROBLEM, model, ...rest });
const kindsOf = (run) =>
  repliesOf(run, 'finish').map(({ work }) =>
    work.opening ? work.opening.slice(HEAD.length + 1) : (work.form ?? (work.node ? 'revision' : 'fresh')),
  );

test('auto takes the likeliest fork first, and hangs it below the attempt that it parts from', async () => {
  const model = unsureModel({ ' 2 * n': -2, ' -n': -1 });
  const run = await search(model);
  expect(run).toMatchObject({ status: 'verified', answer: expect.stringContaining('return 2 * n;') });
  expect(kindsOf(run)).toEqual(['fresh', '-n', '2 * n']);
  expect(nodesOf(run).map(({ parent }) => parent)).toEqual([undefined, 0, 1, 1]);
  expect(run.spent.steps).toBe(3);
  // A fork's reply is likely only after the prompt that the first one had.
  expect(model.requests[2].messages).toEqual(model.requests[0].messages);
});

test('a round has its forks, then a plan, then a revision, and fresh attempts where forks run out', async () => {
  const model = unsureModel({ ' -n': -1 });
  const run = await search(model, { options: { forks: 2 }, budget: { steps: 9 } });
  expect(kindsOf(run)).toEqual([
    'fresh',
    '-n',
    'fresh',
    'plan',
    'revision',
    'fresh',
    'fresh',
    'plan',
    'revision',
  ]);
  expect(model.requests.map(({ temperature }) => temperature)).toEqual([0, 0, 0.8, 0, 0, 0.8, 0.8, 0.8, 0]);
  const [plan, revision] = model.requests.slice(3).map(({ messages }) => messages.at(-1).content);
  expect(plan).toMatch(/First say in two or three sentences/);
  expect(revision).toMatch(
    /An attempt:\n```javascript\n[^]*return n;[^]*returned 3, expected 6\nName the bug/,
  );
});

test('each attempt of a round has only its own choice as its reason', async () => {
  const run = await search(unsureModel({ ' -n': -1, ' 0': -2 }), {
    options: { forks: 2 },
    budget: { steps: 6 },
  });
  const log = new Log({});
  for (const event of run.events) log.append(event);
  const reasons = repliesOf(run, 'finish').map(({ request }) =>
    log.reasons.get(request)?.map((made) => made.logOdds ?? made.action),
  );
  expect(reasons).toEqual([undefined, [-1], [-2], undefined, ['refine'], undefined]);
});

test('attempts that fail alike are revised once between them', async () => {
  const run = await search(unsureModel({ ' +n': -1 }), { options: { forks: 1 }, budget: { steps: 7 } });
  expect(kindsOf(run)).toEqual(['fresh', '+n', 'plan', 'revision', 'fresh', 'plan', 'fresh']);
});

test('a plan that names the function is no part of the answer', async () => {
  const reply = (question) =>
    /First say/.test(question) ? `\`double(n)\` is twice n.\n\n${fenced('2 * n')}` : fenced('n');
  expect((await search(unsureModel({}, reply))).answer).toBe('function double(n) {\n  return 2 * n;\n}');
});

test('a model that gives no tokens is sampled, and the run says so', async () => {
  const run = await search(
    scriptedModel(() => fenced('n')),
    { budget: { steps: 3 } },
  );
  expect(kindsOf(run)).toEqual(['fresh', 'fresh', 'fresh']);
  expect(run.notes.join()).toMatch(/cannot be forked/);
});

test.each([
  ['with the option off', { options: { forks: 0 } }],
  ['without a likeliest first attempt', { options: { greedyFirst: false } }],
  ['in a repair', { problem: PROBLEM.replace('double(n)', 'double(n) { return -n; }') }],
])('nothing is forked or planned %s', async (_, request) => {
  const run = await search(unsureModel({ ' -n': -1 }), { ...request, budget: { steps: 9 } });
  expect(new Set(kindsOf(run))).toEqual(new Set(['fresh']));
});

test('each model writes a first attempt, and a fork goes to the one that wrote its attempt', async () => {
  const models = [
    unsureModel({ ' -n': -1, ' 0': -2 }),
    { ...unsureModel({}), description: { kind: 'custom', name: 'other' } },
  ];
  const run = await search(undefined, { models, budget: { steps: 4 } });
  expect(repliesOf(run, 'finish').map(({ work }) => work.writer)).toEqual([0, 1, 0, 0]);
});

test('a fork that is broken off costs no later one', async () => {
  const tokens = [written(HEAD), written(' n', { ' -n': -1, ' 2 * n': -2 }), written(TAIL)];
  const model = scriptedModel((_, { opening = `${HEAD} n` }) =>
    opening.endsWith('-n') ? { text: '', tornBy: 'abort' } : { text: opening + TAIL, tokens },
  );
  expect((await search(model, { options: { forks: 1 }, budget: { steps: 5 } })).status).toBe('verified');
});

test('the rivals of a first attempt that passes are fresh ones', async () => {
  const tokens = [written(HEAD), written(' 2 * n', { ' n + n': -1 }), written(TAIL)];
  const run = await search(
    scriptedModel(() => ({ text: fenced('2 * n'), tokens })),
    { rivals: 2 },
  );
  expect(kindsOf(run)).toEqual(['fresh', 'fresh', 'fresh']);
});

test('a run that is continued takes up the forks in its log', async () => {
  const model = unsureModel({ ' 2 * n': -2, ' -n': -1 });
  const stopped = JSON.parse(JSON.stringify(await search(model, { budget: { steps: 2 } })));
  const run = await resumeRun(stopped, { model, addBudget: { steps: 1 } }).result;
  expect([run.status, kindsOf(run)]).toEqual(['verified', ['fresh', '-n', '2 * n']]);
});
