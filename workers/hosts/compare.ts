import { compare, type Comparison } from '../../src/compare/compare.ts';
import type { CompareApi, CompareJob } from '../api/compare.ts';
import type { Accesses } from '../api/models.ts';
import { type Desk, UPDATE_EVERY_MS } from '../desk.ts';
import type { Listener } from '../search-api.ts';

export class CompareHost implements CompareApi {
  constructor(private readonly desk: Desk) {}

  async compare(job: CompareJob, access: Accesses, onUpdate: Listener): Promise<Comparison> {
    const { desk } = this;
    const signal = desk.begin(onUpdate);
    const models = await desk.shelf.take(job, access);
    await Promise.all([models.model.load?.(), models.evaluator?.load?.()]);
    await desk.shelf.sendReports();
    await onUpdate({ type: 'comparing', done: 0, total: 1 });
    let sentAt = 0;
    return compare({
      ...job,
      ...models,
      signal,
      onProgress({ done, total }) {
        if (performance.now() - sentAt < UPDATE_EVERY_MS) return;
        sentAt = performance.now();
        onUpdate({ type: 'comparing', done, total });
      },
    });
  }
}
