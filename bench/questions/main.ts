// How often a verified answer is wrong, with and without rivals and questions. docs/reference/benchmarks.md has the method.
import { parseArgs } from 'node:util';
import pLimit from 'p-limit';
import { InputError } from '../../src/index.ts';
import type { TextModel } from '../../src/models/text-model.ts';
import { COMMON_FLAGS, positiveInteger, runCommand } from '../flags.ts';
import { pooled } from '../pool.ts';
import { connect } from '../server.ts';
import { loadCases } from './cases.ts';
import { ARMS, measure } from './measure.ts';
import { questionReport } from './report.ts';

runCommand(async () => {
  const { values: flags } = parseArgs({
    options: {
      ...COMMON_FLAGS,
      code: { type: 'string' },
      regex: { type: 'string' },
      count: { type: 'string', default: '60' },
      'code-attempts': { type: 'string', default: '4' },
      'regex-attempts': { type: 'string', default: '6' },
      jobs: { type: 'string', default: '1' },
      tuning: { type: 'boolean', default: false },
    },
  });
  const cases = (['code', 'regex'] as const).flatMap((task) => {
    const file = flags[task];
    const attempts = positiveInteger(flags[`${task}-attempts`], `${task}-attempts`);
    const all = file === undefined ? [] : loadCases(task, file, flags.tuning);
    return all.slice(0, positiveInteger(flags.count, 'count')).map((one) => ({ one, attempts }));
  });
  if (cases.length === 0) throw new InputError('Name a problem file with --code, --regex or both.');
  const server = await connect(flags);
  // Replies are saved whole, so that a change to the rule that ends them early leaves the pool as it is.
  const text: TextModel = ({ messages, maxTokens, temperature, choices, seed, onText }, signal) =>
    server.text({ messages, maxTokens, temperature, choices, seed, onText }, signal);
  let done = 0;
  const all = await pLimit(positiveInteger(flags.jobs, 'jobs')).map(cases, async ({ one, attempts }) => {
    const measured = await measure(one, () => pooled({ ...server, text }), attempts);
    const steps = ARMS.map((arm) => measured[arm].run.spent.steps).join(', ');
    console.error(`${++done}/${cases.length}: ${one.problem.id}, in ${steps} attempts`);
    return measured;
  });
  console.log(`${server.name}, with questions answered from reference solutions\n\n${questionReport(all)}`);
});
