// Makes the recordings that the page plays: one run each, with seed 1, kept however it ends.
import { existsSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { endpointModel, exportRun, InputError, ModelError, solve } from '../src/index.ts';
import { findTask } from '../src/settings.ts';
import { RECORDINGS } from '../src/ui/recordings/catalog.ts';
import { COMMON_FLAGS, runCommand } from './flags.ts';

runCommand(async () => {
  const { url, model } = COMMON_FLAGS;
  const { values: flags } = parseArgs({ options: { url, model, name: { type: 'string' } } });
  if (!flags.name) throw new InputError('Pass --name, the model as the page should name it.');
  // The server's address would mean nothing to whoever watches.
  const named = { ...endpointModel(flags), description: { kind: 'custom', name: flags.name } as const };
  for (const { id, task, problem, method, preset, steps } of RECORDINGS) {
    const path = `public/recordings/${id}.json`;
    if (existsSync(path)) continue;
    const text = typeof problem === 'string' ? problem : (findTask(task).examples[problem] ?? '');
    const run = await solve({
      task,
      problem: text,
      method,
      options: { preset },
      budget: { steps },
      model: named,
    });
    if (run.status === 'failed') throw new ModelError(run.error);
    writeFileSync(path, exportRun(run));
    console.log(`${id}: ${run.status} in ${run.spent.steps} steps`);
  }
});
