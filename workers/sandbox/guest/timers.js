/** @import { Kit } from './kit.js' */

/** @typedef {{ id: number, at: number, act: () => void, period?: number }} Timer */

/**
 * Timers that take no real time. `advance` gives the time of the next one, or -1, and `fire` calls it.
 * @type {(kit: Kit) => { advance(): number, fire(): void }}
 */
export function installTimers({ define }) {
  /**
   * Sorted, with the next one last.
   * @type {Timer[]}
   */
  const timers = [];
  const waiting = new Set();
  let [now, lastId] = [0, 0];
  /** @type {Timer | undefined} */
  let due;

  /** @type {(timer: Timer) => void} */
  function queue(timer) {
    let [low, high] = [0, timers.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (/** @type {Timer} */ (timers[middle]).at > timer.at) low = middle + 1;
      else high = middle;
    }
    timers.splice(low, 0, timer);
    waiting.add(timer.id);
  }

  /** @type {(act: unknown) => void} */
  function requireFunction(act) {
    if (typeof act !== 'function') throw new TypeError('The callback must be a function');
  }

  /** @type {(act: Function, values: unknown[], delay: number, period?: number) => number} */
  function start(act, values, delay, period) {
    requireFunction(act);
    queue({ id: ++lastId, at: now + delay, act: () => act(...values), period });
    return lastId;
  }

  const clear = (/** @type {number} */ id) => void waiting.delete(id);
  const timeOrigin = Date.now();
  /** @type {Record<string, (act: () => void, delay: number, ...values: unknown[]) => unknown>} */
  const starters = {
    setTimeout: (act, delay, ...values) => start(act, values, delay > 0 ? +delay : 0),
    setInterval(act, delay, ...values) {
      const period = delay > 1 ? +delay : 1;
      return start(act, values, period, period);
    },
    setImmediate: (act, ...values) => start(act, values, 0),
    queueMicrotask(act) {
      requireFunction(act);
      void Promise.resolve().then(() => void act());
    },
  };
  define(globalThis, {
    ...starters,
    ...{ clearTimeout: clear, clearInterval: clear, clearImmediate: clear },
    performance: { timeOrigin, now: () => Date.now() - timeOrigin },
  });

  return {
    advance() {
      do due = timers.pop();
      while (due && !waiting.delete(due.id));
      if (due?.period) queue({ ...due, at: due.at + due.period });
      return due ? (now = due.at) : -1;
    },
    fire: () => due?.act(),
  };
}
