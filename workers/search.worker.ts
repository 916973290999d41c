import { expose } from 'comlink';
import { Desk } from './desk.ts';
import { CompareHost } from './hosts/compare.ts';
import { ModelHost } from './hosts/models.ts';
import { ProblemHost } from './hosts/problems.ts';
import { RunHost } from './hosts/runs.ts';
import type { SearchApi } from './search-api.ts';

const desk = new Desk();

const holdLock = (): Promise<string> =>
  new Promise((resolve, reject) => {
    const name = `branchwork:worker:${crypto.randomUUID()}`;
    navigator.locks.request(name, () => new Promise(() => resolve(name))).catch(reject);
  });

expose({
  runs: new RunHost(desk),
  comparisons: new CompareHost(desk),
  models: new ModelHost(desk),
  problems: new ProblemHost(desk),
  job: { command: (command) => desk.onCommand?.(command), ping: () => undefined, holdLock },
} satisfies SearchApi);
