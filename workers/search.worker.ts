import { expose, releaseProxy, type Remote } from 'comlink';
import type { Listener, SearchApi } from './search-api.ts';
import { SearchHost } from './search-host.ts';

const host = new SearchHost();
const release = (listener: Listener) => (): void => (listener as Remote<Listener>)[releaseProxy]();

expose({
  pendingDownload: (model) => host.pendingDownload(model),
  clearCache: (model) => host.clearCache(model),
  run: (job, access, onUpdate) => host.run(job, access, onUpdate).finally(release(onUpdate)),
  compare: (job, access, onUpdate) => host.compare(job, access, onUpdate).finally(release(onUpdate)),
  measureSpeed: (settings, onUpdate) => host.measureSpeed(settings, onUpdate).finally(release(onUpdate)),
  suggestTests: (settings, access, onUpdate) =>
    host.suggestTests(settings, access, onUpdate).finally(release(onUpdate)),
  readProblems: (task, text, taskOptions) => host.readProblems(task, text, taskOptions),
  grade: (settings, problem, answer) => host.grade(settings, problem, answer),
  command: (command) => host.command(command),
} satisfies SearchApi);
