// What holds for every method, on every kind of task, whatever the model does.
import { deepStrictEqual } from 'node:assert';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FIELDS } from '../../tests/support/fields.ts';
import { FULL_MATRIX, shareOf } from '../../tests/support/matrix.ts';
import { FORMS } from '../../tests/support/method-forms.ts';
import { nodesOf, scriptedModel } from '../../tests/support/scripted-model.ts';
import { exportRun, importRun, resumeRun, solve, startRun } from '../index.ts';
import { Log } from '../search/log.ts';

const budgets = fc.record(
  { steps: fc.nat(50), generatedTokens: fc.nat(1500), tokens: fc.nat(20_000) },
  { requiredKeys: ['steps'] },
);
const withoutEnds = (run) => run.events.filter(({ type }) => type !== 'end');

describe.each(FIELDS)('$name', (field) => {
  const { request, problems, hard, isRight, reply, instantModel, badReplies } = field;
  /** Later requests often finish first. */
  async function unevenReply(question, asked) {
    for (let turn = asked.seed % 20; turn > 0; turn--) await Promise.resolve();
    return reply(question, asked);
  }
  const batching = () => scriptedModel(unevenReply, { concurrency: 8 });
  const cases = fc.record({ problem: problems, budget: budgets, seed: fc.nat() });

  const forms = FORMS.map((form, index) => [...form, index]).filter(
    // Only listed steps can be masked. Elsewhere, the presets cover what else this option changes.
    ([, options]) => FULL_MATRIX || request.task === 'game24' || !('constrained' in options),
  );
  const allBadReplies = Object.entries({ junk: 'Lorem ipsum\n%%% 24 = 24', nothing: '', ...badReplies });

  describe.each(forms)('%s %j', (method, options, seed) => {
    const base = { ...request, problem: hard, method, options };

    function expectHonest({ status, answer, spent, events, notes }, { problem, budget }) {
      expect(status).not.toBe('failed');
      expect(status === 'verified').toBe(answer !== undefined && isRight(problem, answer));
      const overspent = spent.steps > budget.steps;
      expect(overspent && options.preset !== 'original').toBe(false);
      expect(notes.some((note) => note.includes('overspends'))).toBe(overspent);
      expect(spent.generatedTokens).toBeLessThanOrEqual(budget.generatedTokens ?? Infinity);
      expect(spent.generatedTokens + spent.promptTokens).toBeLessThanOrEqual(budget.tokens ?? Infinity);
      expect(events.flatMap(({ calls = [] }) => calls)).toHaveLength(spent.calls);
    }

    /** One request at a time, cancelled at some reply and continued from its file, it must equal `whole`. */
    async function expectRepeated(whole, given) {
      let repliesLeft = 1 + (given.seed % 7);
      const model = scriptedModel(reply);
      const onEvent = ({ type }) => type === 'reply' && --repliesLeft === 0 && handle.stop();
      const handle = startRun({ ...base, ...given, model, onEvent });
      const stopped = await handle.result;
      const kept = withoutEnds(stopped);
      deepStrictEqual(kept, whole.events.slice(0, kept.length));
      if (kept.length < whole.events.length - 1) expect(stopped.status).toBe('cancelled');

      const reopened = importRun(exportRun(stopped));
      deepStrictEqual(reopened, stopped);
      expect(new Log(given.budget, reopened.events).nodes).toMatchObject(nodesOf(stopped));
      const resumed = await resumeRun(reopened, { model, task: base.task }).result;
      deepStrictEqual([...withoutEnds(resumed), resumed.events.at(-1)], whole.events);
      expect(model.requests).toHaveLength(whole.spent.calls);
    }

    test('keeps its budget, verifies no wrong answer, and repeats its events: batched, resumed or after other problems', async () => {
      const again = { ...base, model: instantModel ?? scriptedModel(reply), budget: { steps: 30 } };
      const first = await solve(again);
      const holds = fc.asyncProperty(cases, async (given) => {
        const whole = await solve({ ...base, ...given, model: batching() });
        expectHonest(whole, given);
        await expectRepeated(whole, given);
        if (instantModel) expectHonest(await solve({ ...base, ...given, model: instantModel }), given);
      });
      await fc.assert(holds, { seed, numRuns: FULL_MATRIX ? 6 : 5 });
      deepStrictEqual((await solve(again)).events, first.events);
    });

    // Each form meets one unreadable reply and one wrong one on each task, and the other two on the next.
    test.each(shareOf(allBadReplies, (seed + FIELDS.indexOf(field)) % 2, 2))(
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
