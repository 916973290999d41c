const LONGEST_HOLD_MS = 15;

/** Resolves once all pending promises have had their turn. A timer would be slowed to one a second in a hidden tab. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(undefined);
  });
}

let hold: { since: number; ended: Promise<unknown> } | undefined;

/**
 * An instant model never leaves the microtask queue, so pause and cancel would never get through. This
 * gives a break to wait for once the thread has been held for a while, and otherwise nothing.
 */
export function breakIfDue(): Promise<unknown> | undefined {
  hold ??= { since: performance.now(), ended: nextTask().then(() => (hold = undefined)) };
  return performance.now() - hold.since > LONGEST_HOLD_MS ? hold.ended : undefined;
}
