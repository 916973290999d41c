import { describe, expect, test } from 'vitest';
import {
  answering,
  asksForInputs,
  BARE,
  BARE_TOO,
  CLOCK,
  FAILING,
  PADDED,
  PADDED_TOO,
} from '../../tests/support/clocks.ts';
import { nodesOf, scriptedModel } from '../../tests/support/scripted-model.ts';
import {
  compare,
  exportRun,
  findQuestions,
  hasOutsideInput,
  importRun,
  resumeRun,
  solve,
  startRun,
} from '../index.ts';

const request = (answers, more = {}) => ({
  task: 'code',
  problem: CLOCK,
  model: answering(answers),
  ...more,
});
const eventsOf = (run, type) => run.events.filter((event) => event.type === type);
const probeOf = (run) => eventsOf(run, 'probe').at(-1).probe;
const asUser =
  (source) =>
  ({ input }) =>
    JSON.stringify(new Function(`${source}; return ${input}`)());

describe('rivals', () => {
  test('by default the first pass ends the run, and nothing is compared', async () => {
    const run = await solve(request([BARE, PADDED]));
    expect([run.answer, run.spent.steps, eventsOf(run, 'probe')]).toEqual([BARE, 1, []]);
    expect(run.settings).not.toHaveProperty('rivals');
  });

  test('that many more attempts follow the first pass, and the largest group wins', async () => {
    const run = await solve(request([FAILING, BARE, PADDED, FAILING, PADDED_TOO], { rivals: 3 }));
    expect(run).toMatchObject({
      status: 'verified',
      stopReason: 'solved',
      answer: PADDED,
      spent: { steps: 5 },
    });
    expect(probeOf(run)).toMatchObject({ tests: 2, groups: [[3, 5], [2]] });
    expect(probeOf(run).questions[0]).toEqual({ input: 'clock(1)', outputs: ['"0:01"', '"0:1"'] });
  });

  test('answers that agree give results to check, of different kinds', async () => {
    const { groups, questions } = probeOf(await solve(request([PADDED, PADDED_TOO], { rivals: 1 })));
    expect(groups).toEqual([[1, 2]]);
    expect(new Set(questions.map(({ input }) => input)).size).toBe(4);
    for (const question of questions) expect(question.outputs).toEqual([asUser(PADDED)(question)]);
  });

  test('the model writes inputs once, at a charge, and the results that it adds are ignored', async () => {
    const odd = BARE.replace('return', 'if (s > 86399 * 2 && s % 7 === 3) return "day";\n  return');
    const model = answering([BARE, odd], '1. `clock(700003)` => "nonsense"\nclock(steal())');
    const run = await solve(request([], { model, rivals: 1, answerQuestion: () => undefined }));
    expect(eventsOf(run, 'inputs')).toMatchObject([{ inputs: ['clock(700003)'] }]);
    expect(eventsOf(run, 'question').map(({ input }) => input)).toContain('clock(700003)');
    expect(run.spent).toMatchObject({ steps: 2, calls: 3 });
  });

  test('the budget bounds the rivals and the written inputs too', async () => {
    const run = await solve(request([BARE, PADDED], { rivals: 50, budget: { generatedTokens: 120 } }));
    expect(run).toMatchObject({ status: 'verified', stopReason: 'solved' });
    expect(run.spent.generatedTokens).toBeLessThanOrEqual(120);
    expect(probeOf(run).groups).toHaveLength(2);
  });

  test('the first answer leads at once, and finishing early keeps it', async () => {
    const model = scriptedModel((_question, { temperature }) =>
      temperature === 0 ? BARE : new Promise(() => {}),
    );
    const handle = startRun(request([], { model, rivals: 5 }));
    await expect.poll(() => model.requests.length, { timeout: 20_000 }).toBe(2);
    expect([handle.status, handle.best]).toEqual(['running', 1]);
    handle.finish();
    expect(await handle.result).toMatchObject({ status: 'verified', answer: BARE });
  });

  test('a model that fails after a pass does not cost the answer', async () => {
    let calls = 0;
    const model = scriptedModel(() => (calls++ === 0 ? BARE : Promise.reject(new Error('Gone.'))));
    const run = await solve(request([], { model, rivals: 2 }));
    expect(run).toMatchObject({ status: 'verified', answer: BARE });
    expect(run.notes.join()).toContain('Gone.');
  });

  test.each([-1, 1.5, '3', 1001])('%j rivals are refused', (rivals) => {
    expect(() => startRun(request([], { rivals }))).toThrow(/whole number from 0 to 1,000/);
  });
});

describe('questions', () => {
  test('a reply re-ranks the answers without another attempt', async () => {
    const run = await solve(request([BARE, BARE_TOO, PADDED], { rivals: 2, answerQuestion: asUser(PADDED) }));
    expect(run).toMatchObject({
      answer: PADDED,
      spent: { steps: 3 },
      questions: { asked: 3, byReference: false },
    });
    expect(probeOf(run)).toMatchObject({ tests: 5, groups: [[3]] });
    expect(hasOutsideInput(run)).toBe(true);
  });

  test('with no answer left the search goes on, and the model is told the reply', async () => {
    const model = answering([BARE, BARE_TOO, BARE, PADDED]);
    const run = await solve(
      request([], { model, rivals: 1, answerQuestion: asUser(PADDED), maxQuestions: 1 }),
    );
    expect(run).toMatchObject({ status: 'verified', answer: PADDED });
    expect(model.requests.at(-1).messages.at(-1).content).toMatch(/^\/\/ clock\(\d\) must return "0:0\d"/);
  });

  test('an answer that a reply has failed is never returned', async () => {
    const run = await solve(
      request([BARE], { rivals: 1, answerQuestion: asUser(PADDED), budget: { steps: 4 } }),
    );
    expect(run).toMatchObject({ status: 'not-found', stopReason: 'budget' });
    expect(run.answer).toBeUndefined();
  });

  test('what does not matter is no test, and is not asked again', async () => {
    const run = await solve(request([BARE, PADDED], { rivals: 1, answerQuestion: () => undefined }));
    expect(new Set(eventsOf(run, 'question').map(({ input }) => input)).size).toBe(3);
    expect(probeOf(run).tests).toBe(2);
  });

  test('a reply settles a problem that had no tests', async () => {
    const problem = 'Write seconds as minutes and seconds.\nSignature:\nfunction clock(s)';
    const model = answering([BARE, PADDED], 'clock(65)');
    const run = await solve({
      task: 'code',
      problem,
      model,
      budget: { steps: 2 },
      answerQuestion: asUser(PADDED),
    });
    expect(run).toMatchObject({ status: 'verified', stopReason: 'solved', answer: PADDED });
  });

  test('a saved run takes replies later, and a bad one is refused before any work', async () => {
    const saved = importRun(exportRun(await solve(request([BARE, PADDED], { rivals: 1 }))));
    const model = answering([]);
    const reply = (expected) => resumeRun(saved, { model, replies: [{ input: 'clock(5)', expected }] });
    expect(() => reply('0:05')).toThrow(/Put text in quotes/);
    const run = await reply('"0:05"').result;
    expect([saved.answer, run.answer, model.requests]).toEqual([BARE, PADDED, []]);
    expect(await findQuestions(run)).toEqual([]);
  });

  const bySeed = (concurrency) =>
    scriptedModel(
      (question, { seed, ...asked }) => {
        if (asksForInputs(asked)) return 'clock(61)';
        return (question.includes('must return') ? [BARE, PADDED, PADDED_TOO] : [BARE, FAILING, BARE_TOO])[
          seed % 3
        ];
      },
      { concurrency },
    );
  const asking = { rivals: 2, answerQuestion: asUser(PADDED), maxQuestions: 2 };

  test.each(['auto', 'reflexion', 'lats', 'ab-mcts', 'tot-bfs'])(
    '%s gives the same events at any concurrency, and from any point at which it was saved',
    async (method) => {
      const snapshots = [];
      const onEvent = () => handle.status === 'running' && snapshots.push(exportRun(handle.snapshot()));
      const handle = startRun(request([], { ...asking, method, model: bySeed(1), onEvent }));
      const run = await handle.result;
      expect(run.questions.asked).toBeGreaterThan(0);
      expect((await solve(request([], { ...asking, method, model: bySeed(8) }))).events).toEqual(run.events);
      const points = [...new Map(snapshots.map(importRun).map((one) => [one.events.length, one])).values()];
      for (const saved of points.filter((_, at) => method === 'auto' || at % 5 === 0))
        expect((await resumeRun(saved, { ...asking, model: bySeed(1) }).result).events).toEqual(run.events);
    },
    120_000,
  );

  test('a steered run is asked too, searches on, and can be continued', async () => {
    const model = answering([BARE_TOO, PADDED]);
    const handle = startRun(request([], { model, paused: true, ...asking, rivals: 1 }));
    await handle.steer({ action: 'type', node: 0, text: BARE });
    handle.resume();
    const run = await handle.result;
    expect(run).toMatchObject({ answer: PADDED, steered: true });
    expect(await resumeRun(run, { model }).result).toMatchObject({ answer: PADDED });
  });

  test('a run that waits for its user can be cancelled', async () => {
    const handle = startRun(request([BARE], { answerQuestion: () => new Promise(() => handle.stop()) }));
    expect(await handle.result).toMatchObject({ status: 'cancelled', best: 1 });
  });
});

test('a reply finds an earlier attempt that was never checked', async () => {
  const run = await solve(request([], { attempts: [BARE, PADDED] }));
  const replies = [{ input: 'clock(1)', expected: '"0:01"' }];
  expect(await resumeRun(run, { model: answering([]), replies }).result).toMatchObject({
    answer: PADDED,
    spent: { steps: 0 },
  });
});

test('finishing during a question keeps the answer', async () => {
  const handle = startRun(request([BARE], { answerQuestion: () => new Promise(() => handle.finish()) }));
  expect(await handle.result).toMatchObject({ status: 'verified', stopReason: 'solved', answer: BARE });
});

test('functions that return nothing are not said to agree', async () => {
  const problem =
    'Signature:\nfunction f(a)\nTests:\nconst a = [2, 1];\nf(a);\nassert(a[0] === 1);\nf([3, 4]) => undefined';
  const attempts = ['function f(a) { a.sort(); }', 'function f(a) { a.sort((x, y) => x - y); }'];
  expect(probeOf(await solve(request([''], { problem, attempts, rivals: 0 })))).toMatchObject({
    inputs: 0,
    questions: [],
  });
});

describe('findQuestions', () => {
  const among = async (attempts, more = {}) => findQuestions(await solve(request([], { attempts, ...more })));

  test('uses attempts that the run never checked, and none that fail', async () => {
    const run = await solve(request([], { attempts: [BARE, FAILING, PADDED, PADDED_TOO] }));
    const questions = await findQuestions(importRun(exportRun(run)));
    expect(nodesOf(run)).toHaveLength(5);
    expect(questions[0]).toEqual({ input: 'clock(1)', outputs: ['"0:01"', '"0:1"'] });
    expect(await among([PADDED, FAILING, PADDED_TOO])).toEqual([]);
  });

  const differing = (signature, tests, ...bodies) =>
    among(
      bodies.map((body) => `function ${signature} { ${body} }`),
      { problem: `Signature:\nfunction ${signature}\nTests:\n${tests}` },
    );

  test.each([
    ['a boundary', 'f(n)', 'f(3) => false\nf(90) => true', 'return n > 18', 'return n >= 18', /^f\(18\)$/],
    [
      'a sort as text',
      'f(a)',
      'f([3, 2, 4]) => [2, 3, 4]',
      'return a.sort()',
      'return a.sort((x, y) => x - y)',
      /0/,
    ],
    ['repeats', 'f(a)', 'f([1, 2]) => 2', 'return a.length', 'return new Set(a).size', /1, 1|2, 2|1, 2, 1/],
    [
      'letter case',
      'f(s)',
      'assert(f("aa") === 2)',
      'return s.split("a").length - 1',
      'return s.split(/a/i).length - 1',
      /A/,
    ],
    ['a field', 'f(o)', 'f({ n: 4 }) => 4', 'return o.n', 'return Math.abs(o.n)', /n: -4/],
    [
      'a throw',
      'f(a)',
      'f([1, 2]) => 3',
      'return a.reduce((x, y) => x + y)',
      'return a.reduce((x, y) => x + y, 0)',
      /\[\]/,
    ],
    ['an endless loop', 'f(n)', 'f(3) => 0', 'while (n !== 0) n--; return n', 'return 0', /-3|\.5/],
  ])('finds %s', async (_what, signature, tests, one, other, input) => {
    const [first] = await differing(signature, tests, one, other);
    expect(first.input).toMatch(input);
    expect(first.outputs).toHaveLength(2);
  });

  test.each([
    [
      'one boundary among several arguments',
      'f(name, age, stops)',
      'f("Ann Lee", 30, [1, 2]) => 2\nf("Bo", 70, [3]) => 0',
      'return age >= 65 ? 0 : 2',
      'return age > 65 ? 0 : 2',
      /, 65, /,
    ],
    [
      'a promise that never settles',
      'f(a)',
      'f([1]) => 1',
      'return new Promise((end) => a.forEach(() => end(1)))',
      'return 1',
      /\[\]/,
    ],
  ])('finds %s', async (_what, signature, tests, one, other, input) => {
    expect((await differing(signature, tests, one, other))[0].input).toMatch(input);
  });

  test('arguments may use the helpers', async () => {
    const problem =
      'Signature:\nclass Box { constructor(v) { this.v = v; } }\nfunction f(box, n)\nTests:\nf(new Box(4), 0) => 4';
    const [first] = await among(['const f = (b, n) => b.v;', 'const f = (b, n) => b.v + n;'], { problem });
    expect(first).toEqual({ input: 'f(new Box(4), 1)', outputs: ['4', '5'] });
  });

  test('a pattern that backtracks without end is a question', async () => {
    const problem = 'Match:\naaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!\nReject:\nb';
    const [first] = await among(['^(a+)+!$', '^a+!$'], { task: 'regex', problem });
    expect(first.outputs).toContain('takes too long');
  });

  test('rounding, the order of keys and changed arguments are no difference', async () => {
    const tests = 'f([1]) => { a: 0.1, b: 1 }';
    const [one, other] = [
      'const n = v.pop(); return { a: n * 0.1, b: n }',
      'return { b: v.at(-1), a: v.at(-1) / 10 }',
    ];
    expect(await differing('f(v)', tests, one, other)).toEqual([]);
  });

  test.each([
    ['^\\d{1,40}$', '^\\d+$', /^\d{41}$/],
    ['^(?!.*907)\\d+$', '^[0-9]+$', /907/],
    ['^(?:(?!907)\\d)+$', '^\\d+$', /\d/],
    ['^[0-9\\u{1f680}]+$', '^\\d+$', /🚀/u],
  ])('parts %s from %s by their automata', async (one, other, string) => {
    const problem = 'Numbers.\nMatch:\n7\n42\nReject:\nx';
    const [first] = await among([one, other], { task: 'regex', problem });
    expect(JSON.parse(first.input)).toMatch(string);
    expect(first.outputs.toSorted()).toEqual(['match', 'no match']);
  });

  test('a task whose answers cannot be run has none', async () => {
    expect(await among([], { task: 'word', problem: 'What is 2 + 2?', model: answering(['4']) })).toEqual([]);
  });
});

describe('a comparison', () => {
  const problem = { text: CLOCK, reference: 'clock(65) => "1:05"', solution: PADDED };
  const design = (problems) => ({
    ...{ task: 'code', problems, budgets: [{ steps: 6 }], store: new Map() },
    model: scriptedModel((_question, { temperature }) => (temperature === 0 ? BARE : PADDED)),
    arms: [{}, { rivals: 1, questions: 2 }],
  });

  test('lets reference solutions reply, and says so', async () => {
    const [plain, asking] = (await compare(design([problem]))).cells;
    expect(plain).toMatchObject({ arm: 'auto', verifiedButWrong: 1 });
    expect(asking).toMatchObject({ verifiedButWrong: 0, solved: { value: 1 }, questions: 2 });
    expect(asking.arm).toContain('asks the reference up to 2 questions');
  });

  test('refuses a solution that fails its own tests', async () => {
    await expect(compare(design([{ ...problem, solution: 'def clock(s): pass' }]))).rejects.toThrow(
      /Problem 1: Its solution fails/,
    );
  });

  test('refuses before any run a problem that has no solution to ask', async () => {
    await expect(compare(design([problem, CLOCK]))).rejects.toThrow(/Problem 2.*solution/);
  });
});
