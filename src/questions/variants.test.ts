import { describe, expect, test } from 'vitest';
import { customModel, exportRun, importRun, resumeRun, solve, TASKS } from '../index.ts';

const CODES = 'Two capitals, a dash, then 1 to 3 digits.\nMatch:\nAB-7\nXY-42\nReject:\nA-7\nAB-';
const [LOOSE, MEANT] = ['^[A-Z]{2}-[0-9]+$', '^[A-Z]{2}-[0-9]{1,3}$'];
const model = customModel({ name: 'Stubborn', generate: async () => LOOSE });
const request = { task: 'regex', problem: CODES, model, rivals: 0, budget: { steps: 4 } };
const answerQuestion = ({ input }) => (new RegExp(MEANT).test(JSON.parse(input)) ? 'match' : 'no match');
const variantsOf = (problem, answer) => TASKS.regex.tryout.prober.variants(problem, answer, { options: {} });

describe('the variants of a pattern', () => {
  test('all pass the tests, and the one that uses the description’s count comes first', async () => {
    const variants = await variantsOf(CODES, LOOSE);
    expect(variants[0]).toMatchObject({ text: MEANT, mayReplace: true });
    for (const { text } of variants) {
      const results = ['AB-7', 'XY-42', 'A-7', 'AB-'].map((example) => new RegExp(text).test(example));
      expect(results).toEqual([true, true, false, false]);
    }
  });

  test('one that leaves out what the description names may not replace the answer', async () => {
    const variants = await variantsOf('Lowercase letters, but never "zz".\nMatch:\nab\nzap', '^[a-z]+$');
    const mayReplace = (pattern) => variants.find(({ text }) => text === pattern).mayReplace;
    expect([mayReplace('^(?!.*zz)[a-z]+$'), mayReplace('^[a-z]*$')]).toEqual([true, false]);
  });

  test('the items of a list change together, and flags stay', async () => {
    const variants = await variantsOf('Items of 2 or 3 letters.\nMatch:\nab,CDE', '/^[a-z]+(,[a-z]+)*$/i');
    expect(variants.map(({ text }) => text)).toContain('/^[a-z]{2,3}(,[a-z]{2,3})*$/i');
  });

  test('there are none where one backtracks without end', async () => {
    expect(await variantsOf(`Match:\naa\nReject:\n${'a'.repeat(40)}!`, '^(a{2})+$')).toEqual([]);
  });
});

describe('with a model that only ever writes a loose pattern', () => {
  test('a question finds the slip, and a variant mends it with no further call', async () => {
    const run = await solve({ ...request, answerQuestion });
    expect(run).toMatchObject({ status: 'verified', answer: MEANT, spent: { calls: 1, steps: 2 } });
    const { node } = run.events.find((event) => event.node?.id === run.best);
    expect(node).toMatchObject({ isVariant: true, parent: 1 });
  });

  test('a variant needs a step of the budget', async () => {
    const run = await solve({ ...request, answerQuestion, budget: { steps: 1 } });
    expect([run.status, run.spent.steps]).toEqual(['not-found', 1]);
  });

  test('a run with variants is saved, and continues', async () => {
    const replies = [{ input: '"AB-1234"', expected: 'no match' }];
    const run = await resumeRun(await solve(request), { model, replies }).result;
    const again = await resumeRun(importRun(exportRun(run)), { model }).result;
    expect([run.answer, again.answer]).toEqual([MEANT, MEANT]);
    expect(again.events.slice(0, run.events.length)).toEqual(run.events);
  });
});
