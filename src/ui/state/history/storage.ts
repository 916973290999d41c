import { messageOf } from '../../../errors.ts';

/** The browser's own estimate, for the whole site. */
export interface StorageUse {
  usage: number;
  quota: number;
  free: number;
  /** Whether the browser has promised not to clear it when space runs short. */
  persisted: boolean;
}

/** Plain-HTTP pages have no storage manager. */
const manager = (): StorageManager | undefined => (navigator as Partial<Navigator>).storage;

export async function storageUse(): Promise<StorageUse | undefined> {
  try {
    const [{ usage, quota } = {}, persisted = false] = await Promise.all([
      manager()?.estimate(),
      manager()?.persisted(),
    ]);
    if (usage === undefined || quota === undefined) return undefined;
    return { usage, quota, free: Math.max(0, quota - usage), persisted };
  } catch {
    return undefined;
  }
}

export async function askToPersist(): Promise<boolean> {
  const persisting = manager()?.persist();
  return persisting?.catch(() => false) ?? false;
}

/** The cause of a failed read or write, and a way on. */
export function storageFault(error: unknown): string {
  const { name } = (error ?? {}) as Partial<Error>;
  if (name === 'QuotaExceededError')
    return 'The browser’s storage is full. Delete runs under History, experiments under Compare, or models under Models.';
  if (name === 'SecurityError' || name === 'InvalidStateError' || !error)
    return 'The browser blocks this page’s storage. Allow site data for it, or leave private browsing.';
  if (name === 'UnknownError')
    return `The browser’s storage failed (${messageOf(error)}). Check that the disk has room and that site data is allowed.`;
  return messageOf(error);
}
