/** A runtime that is fetched and started on its first use. */
export interface RuntimeLoad {
  /** Such as "Python". */
  name: string;
  /** How much has been fetched, from 0 to 1. At 1, it is starting. */
  fraction: number;
}

/** It is given nothing once the load has ended, well or badly. */
type Listener = (load: RuntimeLoad | undefined) => void;

const listeners = new Set<Listener>();

/** Follows the loads that this thread's checks wait for. Returns the way to stop. */
export function onRuntimeLoad(listener: Listener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const announceLoad: Listener = (load) => listeners.forEach((listener) => listener(load));
