import { expect, test } from 'vitest';
import { FIELDS } from '../../../tests/support/fields.ts';
import { scriptedModel } from '../../../tests/support/scripted-model.ts';
import { startRun } from '../../index.ts';
import { RunView } from './run-view.ts';
import { attemptsOf } from './tryouts.ts';

test('a run’s answers are carried over, the best first, without the pruned one or its repeats', async () => {
  const answers = ['6', '1', '6', '4', '1'];
  const handle = startRun({
    ...{ ...FIELDS.at(-1).request, problem: '7', method: 'repeated-sampling', paused: true },
    model: scriptedModel(() => answers.shift()),
    budget: { steps: answers.length },
  });
  handle.step();
  await handle.steer({ action: 'prune', node: 1 });
  handle.resume();
  expect(attemptsOf(new RunView(await handle.result))).toEqual(['4', '1']);
});
