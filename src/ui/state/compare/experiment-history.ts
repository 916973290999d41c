import pLimit from 'p-limit';
import type { ExperimentSummary } from '../../../compare/stored.ts';
import { Autosave } from '../history/autosave.ts';
import { LastFault } from '../history/last-fault.ts';
import { withLock } from '../history/tabs.ts';
import { tracked } from '../tracked.ts';
import { ExperimentStorage, type Records, summaryOf } from './experiment-storage.ts';
import type { Experiment } from './experiment.ts';

interface Deleted {
  summary: ExperimentSummary;
  records: Records;
  /** What it had beyond its records. */
  unsaved: [Experiment, fault: string][];
}

export const withExperimentLock = (id: string, action: () => Promise<void>): Promise<void> =>
  withLock(id, 'The experiment is running in another tab. Cancel it there first.', action);

/** Past experiments. A storage fault becomes a message, and never stops one. */
export class ExperimentHistory {
  readonly storage = new ExperimentStorage();
  /** The worker already sends trials in batches, so each is written at once. */
  readonly autosave = new Autosave((experiment: Experiment) => this.write(experiment), 0);
  readonly fault = new LastFault();
  /** Newest first. */
  @tracked past: ExperimentSummary[] = [];
  /** Latest last. They are held in memory, so that their room is free at once. */
  @tracked deleted: readonly Deleted[] = [];
  private readonly inTurn = pLimit(1);

  async refresh(): Promise<void> {
    await this.fault.attempt('Past experiments cannot be read.', async () => {
      this.past = await this.storage.list();
    });
  }

  open(id: string): Promise<Experiment | undefined> {
    return this.fault.attempt('That experiment cannot be opened.', () => this.storage.load(id));
  }

  saveFault(experiment: Experiment): string | undefined {
    const cause = this.autosave.unsaved.get(experiment);
    return cause && `This experiment is not fully saved, so export it before you leave. ${cause}`;
  }

  saveAgain(except?: Experiment): void {
    for (const experiment of this.autosave.unsaved.keys())
      if (experiment !== except) void this.autosave.now(experiment);
  }

  /** Resolves to whether it is gone. */
  async remove(summary: ExperimentSummary): Promise<boolean | undefined> {
    const { id } = summary;
    return this.change('That experiment cannot be deleted.', async () => {
      const records = await this.storage.recordsOf(id);
      await withExperimentLock(id, () => this.storage.remove(id));
      this.past = this.past.filter((other) => other.id !== id);
      if (records.length === 0) return true;
      const unsaved = [...this.autosave.unsaved].filter(([experiment]) => experiment.id === id);
      this.autosave.discard((experiment) => experiment.id === id);
      this.deleted = [...this.deleted, { summary, records, unsaved }];
      return true;
    });
  }

  /** Brings back the latest deleted experiment. */
  async undoRemove(): Promise<void> {
    await this.change('That experiment cannot be brought back.', async () => {
      const latest = this.deleted.at(-1);
      if (!latest) return;
      await this.storage.restore(latest.summary.id, latest.records);
      this.past = await this.storage.list();
      this.deleted = this.deleted.slice(0, -1);
      for (const [experiment, fault] of latest.unsaved) this.autosave.hold(experiment, fault);
    });
  }

  private async write(experiment: Experiment): Promise<void> {
    await this.storage.save(experiment);
    const others = this.past.filter(({ id }) => id !== experiment.id);
    this.past = [summaryOf(experiment), ...others].sort((a, b) => b.startedAt - a.startedAt);
    if (!this.autosave.unsaved.has(experiment)) return;
    // Storage works again, and the same fault may have kept others from being listed or saved.
    await this.refresh();
    this.saveAgain(experiment);
  }

  private change<Value>(failure: string, action: () => Promise<Value>): Promise<Value | undefined> {
    return this.inTurn(() => this.fault.attempt(failure, action));
  }
}
