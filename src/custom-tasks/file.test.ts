import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scriptedModel } from '../../tests/support/scripted-model.ts';
import {
  EXAMPLE_TASKS,
  checkAnswer,
  exportRun,
  exportTask,
  importRun,
  importTask,
  resumeRun,
  solve,
  withTask,
} from '../index.ts';

const FROZEN = readFileSync(new URL('../../tests/fixtures/tasks/version-1.json', import.meta.url), 'utf8');
const changed = (change) => JSON.stringify({ ...JSON.parse(FROZEN), ...change });

test('a version 1 file imports, and its run goes on without the file', async () => {
  const custom = importTask(`\uFEFF${FROZEN}`);
  const replies = ['hi', 'HI'];
  const model = scriptedModel(() => replies.shift());
  const request = { problem: custom.examples[0], model, method: 'repeated-sampling', budget: { steps: 1 } };
  const first = await solve({ ...withTask(custom), ...request });
  const run = await resumeRun(importRun(exportRun(first)), { model, addBudget: { steps: 1 } }).result;
  expect([first.status, run.status, run.answer, run.settings.task]).toEqual([
    'not-found',
    'verified',
    'HI',
    'open',
  ]);
  expect(model.requests[1].messages.map(({ content }) => content)).toEqual([
    'Be loud.',
    expect.stringContaining('In capitals.'),
  ]);
});

test('a task survives export, needs only a name, and is not run by import', () => {
  for (const custom of EXAMPLE_TASKS) expect(importTask(exportTask(custom))).toEqual(custom);
  expect(importTask(exportTask({ name: 'Bare' }))).toEqual({
    name: 'Bare',
    criteria: '',
    check: '',
    prompts: {},
    examples: [],
  });
  importTask(changed({ check: 'globalThis.checkRan = true; () => true' }));
  expect(globalThis.checkRan).toBeUndefined();
});

test.each([
  ['{', /not valid JSON/],
  ['null', /not a Branchwork task/],
  [changed({ format: 'branchwork-run' }), /not a Branchwork task/],
  [changed({ version: 2 }), /newer Branchwork/],
  [changed({ name: ' ' }), /field name/],
  [changed({ examples: [1] }), /field examples.0/],
  [changed({ chek: '() => true' }), /"chek"/],
  [changed({ check: '() =>' }), /check function has a syntax error/],
  [changed({ prompts: { anser: {} } }), /Unknown prompt "anser"/],
])('bad file %# is refused', (file, message) => expect(() => importTask(file)).toThrow(message));

test.each([
  [0, 'Yesterday a piano fell into the river.', 'A piano fell into the river.', /lacks the word "yesterday"/],
  [
    1,
    '{"name": "Mara Lindqvist", "email": "mara.l@example.org", "city": "Tampere"}',
    '{"name": "Mara", "city": "Oslo"}',
    /email, city/,
  ],
])('built-in check %i tells right from wrong', async (index, right, wrong, reason) => {
  const custom = EXAMPLE_TASKS[index];
  const grade = (reply) => checkAnswer('open', custom.examples[0], reply, withTask(custom));
  expect(await grade(right)).toEqual({ correct: true });
  expect((await grade(wrong)).reason).toMatch(reason);
});
