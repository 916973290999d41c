import type { Experiment } from '../state/compare-experiment.ts';
import { ExperimentStorage, type ExperimentSummary, type Records } from '../state/compare-storage.ts';
import type { Store } from '../state/store.ts';
import { restAfterFailure } from './autosave.ts';
import { storageFault } from './storage.ts';

interface Deleted {
  summary: ExperimentSummary;
  records: Records;
  /** What it had beyond its records. */
  unsaved: Experiment[];
}

/** Holds the experiments that storage does not: those that could not be saved, and those that were deleted. */
export class ExperimentKeeper {
  /** Latest last. They are held in memory, so that their room is free at once. */
  readonly deleted: Deleted[] = [];
  private readonly storage = new ExperimentStorage();
  private readonly held = new Set<Experiment>();
  private retryAt = 0;
  private changing = Promise.resolve();

  constructor(private readonly store: Store) {
    store.addEventListener('change', () => this.notice());
  }

  /** They stay here when another is shown. */
  get unsaved(): Experiment[] {
    return [...this.held].filter(({ saveFault }) => saveFault !== undefined);
  }

  async saveAgain(): Promise<void> {
    const start = performance.now();
    this.retryAt = Infinity;
    const before = this.unsaved;
    for (const experiment of before) await this.save(experiment);
    this.retryAt = restAfterFailure(start);
    if (before.some(({ saveFault }) => saveFault === undefined)) await this.store.comparisons.refresh();
  }

  discard(experiment: Experiment): void {
    this.held.delete(experiment);
    this.store.changed();
  }

  remove(summary: ExperimentSummary): Promise<void> {
    const { comparisons } = this.store;
    return this.inTurn('That experiment cannot be deleted.', async () => {
      const records = await this.storage.recordsOf(summary.id);
      await comparisons.remove(summary.id);
      if (comparisons.fault !== undefined || records.length === 0) return;
      const unsaved = this.unsaved.filter(({ state }) => state.id === summary.id);
      for (const experiment of unsaved) this.held.delete(experiment);
      this.deleted.push({ summary, records, unsaved });
    });
  }

  /** Brings back the latest deleted experiment. */
  undoRemove(): Promise<void> {
    return this.inTurn('That experiment cannot be brought back.', async () => {
      const latest = this.deleted.at(-1);
      if (!latest) return;
      await this.storage.restore(latest.summary.id, latest.records);
      this.deleted.pop();
      for (const experiment of latest.unsaved) this.held.add(experiment);
      await this.store.comparisons.refresh();
    });
  }

  private notice(): void {
    const { shown, running } = this.store.comparisons;
    if (shown?.saveFault === undefined) return;
    this.held.add(shown);
    // An experiment is often left alone for hours, and must not stay unsaved for one passing fault.
    if (running && performance.now() >= this.retryAt) void this.saveAgain();
  }

  private async save(experiment: Experiment): Promise<void> {
    try {
      await this.storage.save(experiment);
      experiment.saveFault = undefined;
      this.held.delete(experiment);
    } catch {
      // Its fault stands.
    }
  }

  private inTurn(failure: string, action: () => Promise<void>): Promise<void> {
    const fail = (error: unknown): void => {
      this.store.comparisons.fault = `${failure} ${storageFault(error)}`;
    };
    return (this.changing = this.changing
      .then(action)
      .catch(fail)
      .then(() => this.store.changed()));
  }
}
