import type { RunEvent } from '../search/events.ts';
import { fingerprint } from '../search/random.ts';
import type { Run, RunSettings } from './run.ts';
import { atRest, canonicalJson, type Entry, type RunSummary, sameData, summarise } from './summary.ts';
import { read, Table, under } from './table.ts';

export interface StoredRun {
  summary: RunSummary;
  run: Run;
}

/** Keeps each stored value far below the size at which browsers refuse one. */
const CHUNK_EVENTS = 2000;
const SEARCH_BATCH = 200;

const summaryKey = (id: string): IDBValidKey => ['summary', id];
/** Holds the run without its chunked events. */
const runKey = (id: string): string => `run:${id}`;
const settingsKey = (settings: RunSettings): string[] => ['settings', fingerprint(canonicalJson(settings))];
/** Keys whose values are ids. The time is negated, so that reading forwards gives the newest first. */
const timeKey = ({ id, savedAt }: RunSummary): IDBValidKey[] => ['newest', -savedAt, id];
const indexKeys = (summary: RunSummary): IDBValidKey[] => [
  timeKey(summary),
  [...settingsKey(summary.settings), -summary.savedAt, summary.id],
];
const unindexed = (): IDBKeyRange => IDBKeyRange.bound('summary:', 'summary;');

const summaryIn = (table: IDBObjectStore, id: string): Promise<RunSummary | undefined> =>
  read(table.get(summaryKey(id)));

async function summariesIn(table: IDBObjectStore, index: IDBKeyRange, count?: number): Promise<RunSummary[]> {
  const ids = await read<string[]>(table.getAll(index, count));
  return Promise.all(ids.map((id) => read<RunSummary>(table.get(summaryKey(id)))));
}

async function runIn(table: IDBObjectStore, id: string): Promise<StoredRun | undefined> {
  const [summary, head, chunks] = await Promise.all([
    summaryIn(table, id),
    read<Run | undefined>(table.get(runKey(id))),
    read<RunEvent[][]>(table.getAll(under('events', id))),
  ]);
  if (!summary || !head) return undefined;
  const events = summary.chunked === undefined ? head.events : chunks.flat();
  return { summary, run: atRest({ ...head, name: summary.name, events }) };
}

export const startsWith = (run: Run, start: Run): boolean =>
  start.events.length <= run.events.length &&
  start.events.every((event, at) => sameData(event, run.events[at]));

function putSummary(table: IDBObjectStore, summary: RunSummary, earlier?: RunSummary): void {
  for (const key of earlier ? indexKeys(earlier) : []) table.delete(key);
  for (const key of indexKeys(summary)) table.put(summary.id, key);
  table.put(summary, summaryKey(summary.id));
}

/** Runs in IndexedDB. */
export class RunStore {
  // Pages of one owner share an origin, so the database carries the product's name. Indexes are keys in the
  // one table, because adding real ones needs an upgrade, which any tab of an older release would block.
  private readonly table = new Table('branchwork', 'runs');

  /** Writes only the events that are new. A run must extend what is stored under its id, or be an earlier state of that. */
  save(run: Run, entry: Entry): Promise<void> {
    // A live run's log grows while the transaction waits for its turn.
    const [summary, end] = [summarise(run, entry), run.events.length];
    return this.table.write(async (table) => {
      const earlier = await summaryIn(table, entry.id);
      const start = earlier?.chunked ?? 0;
      // Undoing a deletion comes here if the run has been continued, and so saved again, since.
      if (start > end) return;
      if (start === 0) table.delete(under('events', entry.id));
      for (let at = start; at < end; at += CHUNK_EVENTS)
        table.put(run.events.slice(at, Math.min(end, at + CHUNK_EVENTS)), ['events', entry.id, at]);
      table.put({ ...run, events: [] }, runKey(entry.id));
      putSummary(table, { ...summary, name: (earlier ?? summary).name, chunked: end }, earlier);
    });
  }

  amend(id: string, change: (summary: RunSummary) => RunSummary): Promise<void> {
    return this.table.write(async (table) => {
      const earlier = await summaryIn(table, id);
      if (earlier) putSummary(table, change(earlier), earlier);
    });
  }

  /** Resolves to what was removed. */
  remove(id: string): Promise<StoredRun | undefined> {
    return this.table.write(async (table) => {
      const [summary, stored] = await Promise.all([summaryIn(table, id), runIn(table, id)]);
      for (const key of summary ? indexKeys(summary) : []) table.delete(key);
      for (const key of [summaryKey(id), runKey(id), under('events', id)]) table.delete(key);
      return stored;
    });
  }

  load(id: string): Promise<StoredRun | undefined> {
    return this.table.view((table) => runIn(table, id));
  }

  /** Newest first. It reads no further than it must to find `limit` runs. */
  async list(limit = Infinity, isWanted?: (summary: RunSummary) => boolean): Promise<RunSummary[]> {
    await this.indexEarlierRuns();
    return this.table.view(async (table) => {
      const count = isWanted ? SEARCH_BATCH : Math.min(limit, SEARCH_BATCH);
      const found: RunSummary[] = [];
      for (let range = under('newest'); found.length < limit;) {
        const batch = await summariesIn(table, range, count);
        found.push(...(isWanted ? batch.filter(isWanted) : batch));
        const last = batch[count - 1];
        if (!last) break;
        range = IDBKeyRange.bound(timeKey(last), range.upper, true);
      }
      return found.slice(0, limit);
    });
  }

  count(): Promise<number> {
    return this.table.view((table) => read<number>(table.count(under('newest'))));
  }

  /** Newest first. */
  async withSettings(settings: RunSettings): Promise<RunSummary[]> {
    await this.indexEarlierRuns();
    const alike = await this.table.view((table) => summariesIn(table, under(...settingsKey(settings))));
    return alike.filter((summary) => sameData(summary.settings, settings));
  }

  /** The stored run that is this one in all but name, if there is one. */
  async findCopy(run: Run): Promise<RunSummary | undefined> {
    for (const summary of await this.withSettings(run.settings)) {
      if (summary.answer !== run.answer || !sameData(summary.spent, run.spent)) continue;
      const stored = await this.load(summary.id);
      if (stored?.run.events.length === run.events.length && startsWith(run, stored.run)) return summary;
    }
    return undefined;
  }

  /** Whether the run can be saved under this id: it holds all that is stored there. */
  async isExtendedBy(id: string, run: Run): Promise<boolean> {
    const stored = await this.load(id);
    return !stored || startsWith(run, stored.run);
  }

  /** The first releases kept summaries under `summary:<id>`, with no index. Their logs stay where they are. */
  private async indexEarlierRuns(): Promise<void> {
    if ((await this.table.view((table) => read<number>(table.count(unindexed())))) === 0) return;
    await this.table.write(async (table) => {
      const summaries = await read<RunSummary[]>(table.getAll(unindexed()));
      const indexed = await Promise.all(summaries.map(({ id }) => summaryIn(table, id)));
      table.delete(unindexed());
      summaries.forEach((summary, at) => putSummary(table, summary, indexed[at]));
    });
  }
}
