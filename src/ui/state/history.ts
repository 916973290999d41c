import { dequal } from 'dequal/lite';
import { messageOf } from '../../errors.ts';
import type { Run, RunSettings } from '../../runs/run.ts';
import { RunStore, type RunSummary, summarise } from '../../runs/store.ts';
import { RunView } from './run-view.ts';

const SAVE_EVERY_MS = 2000;

/** Past runs. A storage fault becomes a message, and never stops a search. */
export class RunHistory {
  runs: RunSummary[] = [];
  fault?: string;
  /** The last run deleted, for undo. */
  deleted?: { summary: RunSummary; run: Run };
  private savedAt = 0;
  private readonly store = new RunStore();

  constructor(private readonly changed: () => void) {}

  async refresh(): Promise<void> {
    await this.attempt('Past runs cannot be read', async () => (this.runs = await this.store.list()));
  }

  /** Called as a run goes on. */
  keep(view: RunView): void {
    if (view.head.status === 'paused' || Date.now() - this.savedAt > SAVE_EVERY_MS) void this.save(view);
  }

  async save(view: RunView): Promise<void> {
    if (view.log.replies.size === 0) return;
    this.savedAt = Date.now();
    await this.put(summarise(view.id, view.run, Date.now()), view.run);
  }

  async open({ id, savedAt }: RunSummary): Promise<RunView | undefined> {
    return this.attempt('That run cannot be opened', async () => {
      const run = await this.store.load(id);
      if (!run) throw new Error('it has been deleted');
      return new RunView(run, { id, savedAt });
    });
  }

  async findSame(settings: RunSettings): Promise<RunView | undefined> {
    // Another tab may have made it since the list was read.
    await this.refresh();
    const same = this.runs.find((summary) => summary.reusable && dequal(summary.settings, settings));
    return same && this.open(same);
  }

  async remove(summary: RunSummary): Promise<void> {
    await this.attempt('That run cannot be deleted', async () => {
      const run = await this.store.load(summary.id);
      await this.store.remove(summary.id);
      this.deleted = run && { summary, run };
      this.runs = this.runs.filter(({ id }) => id !== summary.id);
    });
  }

  async undoRemove(): Promise<void> {
    if (this.deleted && (await this.put(this.deleted.summary, this.deleted.run))) this.deleted = undefined;
    this.changed();
  }

  private put(summary: RunSummary, run: Run): Promise<true | undefined> {
    return this.attempt('This run could not be saved', async () => {
      await this.store.save(summary, run);
      this.runs = [summary, ...this.runs.filter(({ id }) => id !== summary.id)].sort(
        (a, b) => b.savedAt - a.savedAt,
      );
      return true as const;
    });
  }

  private async attempt<Value>(failure: string, action: () => Promise<Value>): Promise<Value | undefined> {
    try {
      const value = await action();
      this.fault = undefined;
      return value;
    } catch (error) {
      // idb-keyval can reject with null.
      this.fault = `${failure}: ${messageOf(error ?? 'the browser refused its storage')}`;
      return undefined;
    } finally {
      this.changed();
    }
  }
}
