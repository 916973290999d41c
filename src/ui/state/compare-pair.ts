import type { Update } from '../../../workers/search-api.ts';
import { messageOf } from '../../errors.ts';
import { pairFrom } from './compare-form.ts';
import { RunView } from './run-view.ts';
import type { Store } from './store.ts';

/** Two runs on one problem. They take turns, so that each has the model, and any time budget, to itself. */
export class Pair {
  views: RunView[] = [];
  running = false;
  private stopped = false;

  constructor(private readonly store: Store) {}

  start(): Promise<void> {
    const { store } = this;
    return store.jobs.occupy(async () => {
      const both = pairFrom(store.form, await store.probe);
      if (!both[0] || !(await store.jobs.mayLoad(both[0]))) return;
      const views = both.map((settings) => RunView.empty(settings));
      this.stopped = false;
      try {
        for (const view of views) {
          await this.perform(view, views);
          if (this.stopped || view.head.status === 'failed') break;
        }
      } finally {
        this.running = false;
      }
    });
  }

  stop(): void {
    this.stopped = true;
    this.store.jobs.command('stop');
  }

  private async perform(view: RunView, views: RunView[]): Promise<void> {
    const { store } = this;
    const { jobs, history } = store;
    const { settings } = view.head;
    const receive = (update: Update): void => {
      if (update.type !== 'run') return jobs.showProgress(update);
      view.advance(update);
      [this.views, this.running] = [views, true];
      jobs.become({ kind: 'comparing' });
      if (!update.final) history.keep(view);
    };
    try {
      await jobs.worker.follow(receive, (api, listener) =>
        api.runs.run({ settings }, store.accessFor(settings), listener),
      );
    } catch (error) {
      if (view.log.nodes.length === 0) throw error;
      view.fail(messageOf(error));
    }
    await history.save(view);
    await store.problemSets.grade(view);
  }
}
