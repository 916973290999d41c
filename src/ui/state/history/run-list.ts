import type { RunStore } from '../../../runs/store.ts';
import type { RunSummary } from '../../../runs/summary.ts';
import { tracked } from '../tracked.ts';
import { matcherFor } from './run-words.ts';
import { storageFault } from './storage.ts';
import { liveRuns, whenReleased } from './tabs.ts';

const PAGE_SIZE = 25;

/** The newest runs that match a query, a page at a time. */
export class RunList {
  /** Unset until the first read has ended. */
  @tracked runs?: RunSummary[];
  @tracked hasMore = false;
  @tracked fault?: string;
  query = '';
  /** The ids of the runs that a tab, this one included, is writing. */
  @tracked live = new Set<string>();
  private reading?: Promise<void>;
  private isStale = false;
  private readonly watched = new Set<string>();

  constructor(
    private readonly storage: RunStore,
    private limit = PAGE_SIZE,
  ) {}

  search(query: string): Promise<void> {
    this.query = query;
    this.limit = PAGE_SIZE;
    return this.refresh();
  }

  showMore(): Promise<void> {
    this.limit += PAGE_SIZE;
    return this.refresh();
  }

  /** Calls made during a read share one more. */
  refresh(): Promise<void> {
    this.isStale = true;
    return (this.reading ??= this.readWhileStale());
  }

  private async readWhileStale(): Promise<void> {
    while (this.isStale) {
      this.isStale = false;
      await this.read();
    }
    this.reading = undefined;
  }

  private async read(): Promise<void> {
    const { limit, query } = this;
    try {
      // A run may start or end during the read, and must not look interrupted for that.
      const before = await liveRuns();
      const found = await this.storage.list(limit + 1, matcherFor(query));
      this.live = new Set([...before, ...(await liveRuns())]);
      this.runs = found.slice(0, limit);
      this.hasMore = found.length > limit;
      this.fault = undefined;
      for (const id of this.live) void this.watch(id);
    } catch (error) {
      this.fault = `Past runs cannot be read. ${storageFault(error)}`;
    }
  }

  /** A tab that crashes sends no word. */
  private async watch(id: string): Promise<void> {
    if (this.watched.has(id)) return;
    this.watched.add(id);
    await whenReleased(id);
    this.watched.delete(id);
    await this.refresh();
  }
}
