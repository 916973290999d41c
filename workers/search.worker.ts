import { expose } from 'comlink';
import { CurrentJob } from './current-job.ts';
import { CompareHost } from './hosts/compare.ts';
import { ModelHost } from './hosts/models.ts';
import { ProblemHost } from './hosts/problems.ts';
import { RunHost } from './hosts/runs.ts';
import type { SearchApi } from './search-api.ts';

const currentJob = new CurrentJob();

const holdLock = (): Promise<string> =>
  new Promise((resolve, reject) => {
    const name = `branchwork:worker:${crypto.randomUUID()}`;
    navigator.locks.request(name, () => new Promise(() => resolve(name))).catch(reject);
  });

expose({
  runs: new RunHost(currentJob),
  comparisons: new CompareHost(currentJob),
  models: new ModelHost(currentJob),
  problems: new ProblemHost(currentJob),
  job: { command: (command) => currentJob.onCommand?.(command), ping: () => undefined, holdLock },
} satisfies SearchApi);
