// What holds for every method, on every kind of task, however the user steers.
import { deepStrictEqual } from 'node:assert';
import { describe, expect, test } from 'vitest';
import { FIELDS, workChain } from '../../tests/support/fields.ts';
import { FULL_MATRIX } from '../../tests/support/matrix.ts';
import { FORMS } from '../../tests/support/method-forms.ts';
import { scriptedModel, seededVerdict } from '../../tests/support/scripted-model.ts';
import {
  attempt,
  defineMethod,
  exportRun,
  importRun,
  InputError,
  refineWork,
  resumeRun,
  scripted,
  startRun,
} from '../index.ts';
import { Log } from '../search/log.ts';
import { randomSource } from '../search/random.ts';

const SEEDS = Number(process.env.STEERING_SEEDS ?? (FULL_MATRIX ? 2 : 1));
const WRITING = { constrained: true, temperature: 0.7, maxTokens: 200 };

/** Knows nothing of steering: it refines its first attempt for ever, and returns that whatever happens. */
const stubborn = defineMethod({
  ...{ id: 'stubborn', label: 'Stubborn', summary: '', version: 1, options: {}, presets: {} },
  start({ tree }) {
    let first;
    function* search() {
      first = yield* attempt(tree, refineWork(tree, tree.root, WRITING));
      for (;;) yield* attempt(tree, refineWork(tree, first.node, WRITING));
    }
    return scripted(search(), () => first && { node: first.node });
  },
});

/** A step that the task allows after this node, though it may be wrong. */
function stepAfter({ task, problem }, node, listed, roll) {
  if (task === 'game24') return listed[roll % listed.length] ?? 'nonsense';
  if (task !== 'arithmetic') return String(20 + (roll % 50));
  return (
    workChain(problem)
      .lines[node.depth]?.replace(/^\S+/, node.state)
      .replace(/\S+$/, roll % 999) ?? ''
  );
}

/** Steps and steers by the seed. Short bursts at full speed leave requests in flight at the pauses. */
async function steerAtRandom(request, seed, maxEvents = Infinity) {
  const random = randomSource(seed);
  const roll = (sides) => Math.floor(random() * sides);
  const log = new Log(request.budget);
  let [repliesToPause, rested] = [0, () => undefined];
  const handle = startRun({
    ...request,
    seed,
    paused: true,
    onStatus: (status) => status === 'paused' && rested(true),
    onEvent(event) {
      log.append(event);
      if (log.events.length === maxEvents) handle.stop();
      if (event.type === 'reply' && --repliesToPause === 0) handle.pause();
    },
  });
  const atRest = () => Promise.race([new Promise((resolve) => (rested = resolve)), handle.result]);
  for (let round = 0; (await atRest()) === true; round++) {
    for (let left = 1 + roll(2); left > 0; left--) {
      const node = log.node(
        !log.steered ? 0 : roll(2) ? roll(log.nodes.length) : (log.path(handle.best ?? 0)[1]?.id ?? 0),
      );
      const action = ['expand', 'type', 'prune', 'prune'][roll(log.steered ? 4 : 2)];
      const text = stepAfter(request, node, handle.choicesAt(node.id).steps, roll(1000));
      const before = log.events.length;
      await handle.steer({ action, node: node.id, text }).catch((error) => {
        expect(error).toBeInstanceOf(InputError);
        expect(log.events).toHaveLength(before);
      });
    }
    repliesToPause = round < 5 ? 1 + roll(8) : Infinity;
    handle.resume();
  }
  return handle.result;
}

/** Walks the log as the user saw it, and checks which nodes each reply worked on. */
function expectSteeringHeeded(run) {
  const log = new Log(run.settings.budget);
  const isBelow = (id, test) => log.path(id).some(test);
  const isPruned = (id) => isBelow(id, ({ prunedByUser }) => prunedByUser);
  const prunedButUsed = [];
  let favoured = [];
  for (const event of run.events) {
    if (event.type === 'steer' && event.steering.action !== 'prune') favoured = [];
    if (event.type === 'decision' && event.decision.text?.includes('steered'))
      favoured.push(event.decision.node);
    if (event.type === 'reply') {
      const { kind, node, failures = [], lessons = [], byUser } = event.work;
      prunedButUsed.push(...[node, ...failures, ...lessons].filter(isPruned));
      if (kind !== 'check' && !byUser) {
        const open = favoured.splice(0).filter((id) => !isPruned(id));
        if (open.length > 0) expect(node).toBe(open[0]);
      }
    }
    log.append(event);
  }
  expect(prunedButUsed).toEqual([]);
  if (run.best !== undefined) expect(isPruned(run.best)).toBe(false);
  expect(run.steered).toBe(true);
}

const WORKING = ['3 * 4 = 12', '3 + 4 = 7', 'That is all.'];
const wordProblems = {
  name: 'word problems, which have no check',
  request: { task: 'word' },
  hard: 'A box holds 3 rows of 4 eggs. How many eggs are there?',
  isRight: () => false,
  reply: (_, asked) =>
    seededVerdict(asked) ?? [...WORKING, `The answer is ${asked.seed % 3}.`].slice(asked.seed % 4).join('\n'),
};

const fields = [...FIELDS.filter(({ name }) => !name.includes('pass-fail')), wordProblems];

describe.each(fields)('$name', (field) => {
  const { request, hard, isRight, reply } = field;
  const problem = request.task === 'arithmetic' ? `${hard} Subtract 19. Add 7. Add 60. Add 5.` : hard;
  async function unevenReply(question, asked) {
    for (let turn = asked.seed % 20; turn > 0; turn--) await Promise.resolve();
    return reply(question, asked);
  }

  const cases = [...FORMS, [stubborn, {}]]
    .map(([method, options], index) => [method.id ?? method, options, method, index])
    // Only listed steps can be masked, and the presets already try those unmasked.
    .filter(([, options]) => !('constrained' in options) || (FULL_MATRIX && request.task === 'game24'));

  test.each(cases)(
    '%s %j heeds random steering, within budget, at any concurrency, and replays it',
    async (_, options, method, index) => {
      // Odd seeds limit the tokens, which makes reservations vary most. Each form meets both kinds across the tasks.
      const first = 100 * index + ((index + fields.indexOf(field)) % 2);
      for (let seed = first; seed < first + SEEDS; seed++) {
        const budget = { steps: 60, ...(seed % 2 && { tokens: 40_000 }) };
        const given = {
          ...request,
          problem,
          method,
          options,
          budget,
          attempts: seed % 3 ? [] : ['5', '5 + 10 + 12 + 11'],
        };
        const run = await steerAtRandom({ ...given, model: scriptedModel(reply) }, seed);
        expect(run.error).toBeUndefined();
        expectSteeringHeeded(run);
        expect(run.status === 'verified').toBe(run.answer !== undefined && isRight(problem, run.answer));
        if (options.preset !== 'original') expect(run.spent.steps).toBeLessThanOrEqual(budget.steps);
        expect(run.spent.generatedTokens + run.spent.promptTokens).toBeLessThanOrEqual(
          budget.tokens ?? Infinity,
        );

        // Batched, it is steered live until just past the last action, and resumed from that action to the end.
        const batching = scriptedModel(unevenReply, { concurrency: 8 });
        const last = run.events.findLastIndex(({ type }) => type === 'steer');
        const live = last + 20;
        const batched = await steerAtRandom({ ...given, model: batching }, seed, live);
        deepStrictEqual(batched.events.slice(0, live), run.events.slice(0, live));

        if (FULL_MATRIX) deepStrictEqual(importRun(exportRun(run)), run);
        const reopened = importRun(exportRun(batched));
        deepStrictEqual(reopened, batched);
        const cut = { ...reopened, events: reopened.events.slice(0, last + 1) };
        const resumed = resumeRun(cut, { model: batching, task: request.task, method });
        deepStrictEqual((await resumed.result).events, run.events);
      }
    },
    60_000,
  );
});
