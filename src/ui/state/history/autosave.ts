import { tracked } from '../tracked.ts';
import { storageFault } from './storage.ts';

const RETRY_AFTER_MS = 3000;
/** Each retry writes more than the last, so the next waits this many times as long as one took to fail. */
const RETRY_BACKOFF_FACTOR = 20;

/** Saves runs or experiments as they grow, one write at a time, and holds those that could not be saved. */
export class Autosave<Item extends object> {
  /** The items whose latest save failed, and why. They stay here, to be exported or saved again. */
  @tracked unsaved: ReadonlyMap<Item, string> = new Map();
  private readonly dueAt = new WeakMap<Item, number>();
  private readonly timers = new Map<Item, ReturnType<typeof setTimeout>>();
  private readonly queued = new Set<Item>();
  private writing = Promise.resolve();

  constructor(
    private readonly write: (item: Item) => Promise<void>,
    private readonly everyMs: number,
  ) {
    addEventListener('visibilitychange', () => this.timers.forEach((_, item) => void this.now(item)));
    addEventListener('beforeunload', (event) => this.unsaved.size > 0 && event.preventDefault());
  }

  /** A background tab's timers are slowed, so a write that is due does not wait for one. */
  soon(item: Item): void {
    const wait = (this.dueAt.get(item) ?? 0) - performance.now();
    const save = (): void => void this.now(item);
    if (wait <= 0) save();
    else if (!this.timers.has(item)) this.timers.set(item, setTimeout(save, wait));
  }

  /** Never rejects. On a slow disk, calls made during a write share the one that follows it. */
  now(item: Item): Promise<void> {
    this.postpone(item, this.everyMs);
    if (!this.queued.has(item)) this.writing = this.writing.then(() => this.attempt(item));
    this.queued.add(item);
    return this.writing;
  }

  hold(item: Item, fault: string): void {
    this.unsaved = new Map(this.unsaved).set(item, fault);
  }

  discard(isUnwanted: (item: Item) => boolean): void {
    const kept = [...this.unsaved].filter(([item]) => !isUnwanted(item));
    if (kept.length < this.unsaved.size) this.unsaved = new Map(kept);
  }

  private async attempt(item: Item): Promise<void> {
    this.queued.delete(item);
    const start = performance.now();
    try {
      await this.write(item);
      this.discard((other) => other === item);
    } catch (error) {
      this.hold(item, storageFault(error));
      this.postpone(item, Math.max(RETRY_AFTER_MS, (performance.now() - start) * RETRY_BACKOFF_FACTOR));
    }
  }

  private postpone(item: Item, ms: number): void {
    clearTimeout(this.timers.get(item));
    this.timers.delete(item);
    this.dueAt.set(item, performance.now() + ms);
  }
}
