import { pairFrom } from '../form/compare-form.ts';
import type { Jobs } from '../jobs.ts';
import { RunView } from '../run-view.ts';
import type { RunFollower } from '../run-follower.ts';
import type { Setup } from '../setup.ts';
import { tracked } from '../tracked.ts';

/** Two runs on one problem. They take turns, so that each has the model, and any time budget, to itself. */
export class Pair {
  @tracked views: RunView[] = [];
  @tracked running = false;
  private stopped = false;

  constructor(
    private readonly setup: Setup,
    private readonly jobs: Jobs,
    private readonly follower: RunFollower,
  ) {}

  start(): Promise<void> {
    return this.jobs.start(async () => {
      const both = pairFrom(this.setup.form, await this.setup.probe);
      if (!both[0] || !(await this.jobs.mayLoad(both[0]))) return;
      const views = both.map((settings) => RunView.empty(settings));
      const show = (): void => void ([this.views, this.running] = [views, true]);
      this.stopped = false;
      try {
        for (const view of views) {
          await this.follower.run({ settings: view.head.settings }, view, show);
          if (this.stopped || view.head.status === 'failed') break;
        }
      } finally {
        this.running = false;
      }
    });
  }

  stop(): void {
    this.stopped = true;
    this.jobs.command('stop');
  }
}
