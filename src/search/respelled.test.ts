import { expect, test } from 'vitest';
import { nodesOf, scriptedModel } from '../../tests/support/scripted-model.ts';
import { resumeRun, solve } from '../solve.ts';

const WRONG = 'const f = (n) => n;';

test.each([
  ['regex', 'Match: 12\nReject: a', '\\d', '^\\d$', '\\d+'],
  ['code', 'function f(n)\nf(1) => 2', `${WRONG}\nconsole.log(f(1));`, WRONG, 'const f = (n) => 2 * n;'],
])(
  'a %s run that logged its answer as written can be continued',
  async (task, problem, written, shown, right) => {
    const run = await solve({
      task,
      problem,
      method: 'wider',
      budget: { steps: 1 },
      model: scriptedModel(() => written),
    });
    const logging = (text) => ({
      ...run,
      events: run.events.map((event) =>
        event.node?.answer ? { ...event, node: { ...event.node, text, state: text, answer: text } } : event,
      ),
    });
    const more = { model: scriptedModel(() => right), addBudget: { steps: 1 } };
    const continued = await resumeRun(logging(written), more).result;
    expect([continued.status, nodesOf(continued)[1].answer]).toEqual(['verified', shown]);
    expect(() => resumeRun(logging(right), more)).toThrow('cannot be continued');
  },
);
