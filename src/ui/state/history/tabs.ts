// A tab holds the lock of a run or an experiment while it writes that. The browser frees it if the tab closes or crashes.
import { InputError } from '../../../errors.ts';

const PREFIX = 'branchwork:run:';

/** Plain-HTTP pages have no locks. */
const locks = (): LockManager | undefined => (navigator as Partial<Navigator>).locks;

export const canLock = (): boolean => locks() !== undefined;

/** Resolves to the lock's release, or to nothing if another tab holds it. */
export function lockEntry(id: string): Promise<(() => void) | undefined> {
  return new Promise((resolve) => {
    const goWithout = (): void => resolve(() => undefined);
    const hold = (lock: Lock | null): Promise<void> =>
      new Promise((release) => {
        resolve(lock ? release : undefined);
        if (!lock) release();
      });
    // Where storage is blocked so are locks, and it is the failed save that says so.
    if (canLock()) navigator.locks.request(PREFIX + id, { ifAvailable: true }, hold).catch(goWithout);
    else goWithout();
  });
}

/** Two tabs that wrote to one entry would mix their runs. `refusal` says why `action` was not done. */
export async function withLock<Value>(
  id: string,
  refusal: string,
  action: () => Promise<Value>,
): Promise<Value> {
  const release = await lockEntry(id);
  if (!release) throw new InputError(refusal);
  return action().finally(release);
}

/** The ids of the runs that any tab is writing. */
export async function liveRuns(): Promise<Set<string>> {
  const { held = [] } = (await locks()?.query()) ?? {};
  return new Set(
    held.flatMap(({ name, mode }) =>
      mode === 'exclusive' && name?.startsWith(PREFIX) ? [name.slice(PREFIX.length)] : [],
    ),
  );
}

export async function whenReleased(id: string): Promise<void> {
  await locks()?.request(PREFIX + id, { mode: 'shared' }, () => undefined);
}

/** Hears of other tabs' changes to the history, and returns the way to tell them of this one's. */
export function joinTabs(onChange: () => void): (() => void) | undefined {
  try {
    const channel = new BroadcastChannel('branchwork:runs');
    channel.onmessage = onChange;
    return () => channel.postMessage('changed');
  } catch {
    // A browser that blocks storage may block this too, and then there are no changes to hear of.
    return undefined;
  }
}
