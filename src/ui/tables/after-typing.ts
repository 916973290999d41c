const PAUSE_MS = 200;

/** Rejects if another keystroke has made the work needless. Reading large tables anew for each would hold the worker. */
export async function afterTyping(signal: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  signal.throwIfAborted();
}
