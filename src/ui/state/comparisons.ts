import type { CompareJob } from '../../../workers/api/compare.ts';
import type { Update } from '../../../workers/search-api.ts';
import type { Comparison } from '../../compare/compare.ts';
import { comparisonFrom } from './compare-form.ts';
import type { Store } from './store.ts';

/** The comparison on the Compare page. */
export class Comparisons {
  latest?: { job: CompareJob; result: Comparison };
  progress = { done: 0, total: 1 };

  constructor(private readonly store: Store) {}

  start(): Promise<void> {
    const { store } = this;
    const { jobs } = store;
    return jobs.occupy(async () => {
      const material = { variants: store.variants.items, file: store.problemSets.current?.items };
      const job = comparisonFrom(store.form, await store.probe, material);
      if (!(await jobs.mayLoad(job))) return;
      const result = await jobs.worker.follow(this.receive, (api, listener) =>
        api.comparisons.compare(job, store.accessFor(job), listener),
      );
      this.latest = { job, result };
    });
  }

  private readonly receive = (update: Update): void => {
    const { jobs } = this.store;
    if (update.type !== 'comparing') return jobs.showProgress(update);
    this.progress = update;
    jobs.become({ kind: 'comparing' });
  };
}
