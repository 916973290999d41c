import type { RunView } from '../state/run-view.ts';
import { lockEntry } from './tabs.ts';

/** With the worker's own delay and the write itself, this keeps a crash's loss under a second. */
export const SAVE_EVERY_MS = 500;

const RETRY_AFTER_MS = 3000;
const RETRY_REST_FACTOR = 20;

/** When to try again. Each try writes more than the last, so the rest grows with the time that this one took. */
export function restAfterFailure(startedAt: number): number {
  const now = performance.now();
  return now + Math.max(RETRY_AFTER_MS, (now - startedAt) * RETRY_REST_FACTOR);
}

/** Writes one live run as it goes, and holds its lock until `close`. */
export class Autosave {
  private readonly lock: ReturnType<typeof lockEntry>;
  private writing: Promise<unknown>;
  private isQueued = false;
  private dueAt = -Infinity;
  private timer?: ReturnType<typeof setTimeout>;

  /** `write` resolves to whether it worked, and must not reject. */
  constructor(
    readonly view: RunView,
    private readonly write: (view: RunView) => Promise<boolean>,
  ) {
    this.writing = this.lock = lockEntry(view.id);
  }

  async hasLock(): Promise<boolean> {
    return (await this.lock) !== undefined;
  }

  /** A background tab's timers are slowed, so a write that is due does not wait for one. */
  soon(): void {
    const wait = this.dueAt - performance.now();
    if (wait <= 0) void this.now();
    else this.timer ??= setTimeout(() => void this.now(), wait);
  }

  /** On a slow disk, calls made during a write share the one that follows it. */
  async now(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.dueAt = performance.now() + SAVE_EVERY_MS;
    if (!this.isQueued) {
      this.isQueued = true;
      this.writing = this.writing.then(async () => {
        this.isQueued = false;
        const start = performance.now();
        if (await this.write(this.view)) return;
        this.dueAt = restAfterFailure(start);
        clearTimeout(this.timer);
        this.timer = undefined;
      });
    }
    await this.writing;
  }

  /** Writes what is waiting for its turn, if anything is. */
  async flush(): Promise<void> {
    await (this.timer === undefined ? this.writing : this.now());
  }

  async close(): Promise<void> {
    await this.flush();
    (await this.lock)?.();
  }
}
