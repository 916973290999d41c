// What holds for every method, on every kind of task, whatever the model does.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FIELDS } from '../../tests/support/fields.ts';
import { FORMS } from '../../tests/support/method-forms.ts';
import { nodesOf, scriptedModel } from '../../tests/support/scripted-model.ts';
import { exportRun, importRun, resumeRun, solve, startRun } from '../index.ts';
import { Log } from '../search/log.ts';

const budgets = fc.record(
  { steps: fc.nat(50), generatedTokens: fc.nat(1500), tokens: fc.nat(20_000) },
  { requiredKeys: ['steps'] },
);
const withoutEnds = (run) => run.events.filter(({ type }) => type !== 'end');

describe.each(FIELDS)('$name', ({ request, problems, hard, isRight, reply, instantModel, badReplies }) => {
  /** Later requests often finish first. */
  async function unevenReply(question, asked) {
    for (let turn = asked.seed % 20; turn > 0; turn--) await Promise.resolve();
    return reply(question, asked);
  }
  const batching = () => scriptedModel(unevenReply, { concurrency: 8 });
  const cases = fc.record({ problem: problems, budget: budgets, seed: fc.nat() });

  describe.each(FORMS.map((form, index) => [...form, index]))('%s %j', (method, options, seed) => {
    const base = { ...request, problem: hard, method, options };
    const forAll = (property) => fc.assert(fc.asyncProperty(cases, property), { seed, numRuns: 6 });

    test('stays within budget, charges what the model did, and verifies no wrong answer', () =>
      forAll(async (given) => {
        for (const model of [batching(), ...(instantModel ? [instantModel] : [])]) {
          const { status, answer, spent, events, notes } = await solve({ ...base, ...given, model });
          expect(status).not.toBe('failed');
          expect(status === 'verified').toBe(answer !== undefined && isRight(given.problem, answer));
          const overspent = spent.steps > given.budget.steps;
          expect(overspent && options.preset !== 'original').toBe(false);
          expect(notes.some((note) => note.includes('overspends'))).toBe(overspent);
          expect(spent.generatedTokens).toBeLessThanOrEqual(given.budget.generatedTokens ?? Infinity);
          expect(spent.generatedTokens + spent.promptTokens).toBeLessThanOrEqual(
            given.budget.tokens ?? Infinity,
          );
          expect(events.flatMap(({ calls = [] }) => calls)).toHaveLength(spent.calls);
        }
      }));

    test('a seed repeats its events, one request at a time or eight', () =>
      forAll(async (given) => {
        const serial = scriptedModel(reply);
        const one = await solve({ ...base, ...given, model: serial });
        expect((await solve({ ...base, ...given, model: batching() })).events).toEqual(one.events);
        expect(serial.requests).toHaveLength(one.spent.calls);
      }));

    test('cancelled at any reply, it keeps its tree; replayed from its file, it ends as if never stopped', () =>
      forAll(async (given) => {
        const whole = await solve({ ...base, ...given, model: scriptedModel(reply) });
        let repliesLeft = 1 + (given.seed % 7);
        const model = scriptedModel(reply);
        const onEvent = ({ type }) => type === 'reply' && --repliesLeft === 0 && handle.stop();
        const handle = startRun({ ...base, ...given, model, onEvent });
        const stopped = await handle.result;
        const kept = withoutEnds(stopped);
        expect(kept).toEqual(whole.events.slice(0, kept.length));
        if (kept.length < whole.events.length - 1) expect(stopped.status).toBe('cancelled');

        const reopened = importRun(exportRun(stopped));
        expect(reopened).toStrictEqual(stopped);
        expect(new Log(given.budget, reopened.events).nodes).toMatchObject(nodesOf(stopped));
        const resumed = await resumeRun(reopened, { model, task: base.task }).result;
        expect(withoutEnds(resumed)).toEqual(withoutEnds(whole));
        expect(resumed.events.at(-1)).toEqual(whole.events.at(-1));
        expect(model.requests).toHaveLength(whole.spent.calls);
      }));

    test('one problem leaves no trace in the next', async () => {
      const again = { ...base, model: instantModel ?? scriptedModel(reply), budget: { steps: 30 } };
      const alone = await solve(again);
      await solve({ ...again, problem: fc.sample(problems, { seed, numRuns: 1 })[0] });
      expect((await solve(again)).events).toEqual(alone.events);
    });

    test.each(Object.entries({ junk: 'Lorem ipsum\n%%% 24 = 24', nothing: '', ...badReplies }))(
      'a model that writes %s ends unsolved, well inside a huge budget',
      async (_, text) => {
        const run = await solve({ ...base, model: scriptedModel(() => text), budget: { steps: 1e9 } });
        expect(run.status).toMatch(/not-found|unverified/);
        expect(run.stopReason).toMatch(/finished|no-progress/);
        expect(run.spent.calls).toBeLessThan(400);
      },
    );

    test('a model that throws fails the run with its message', async () => {
      const run = await solve({
        ...base,
        model: scriptedModel(() => Promise.reject(new Error('out of memory'))),
      });
      expect(run).toMatchObject({ status: 'failed', stopReason: 'error', error: 'out of memory' });
      expect(nodesOf(run)).toHaveLength(1);
    });
  });
});
