export interface Throttle {
  /** Calls that come within the interval share one send. */
  soon: () => void;
  /** Callbacks have a port of their own, so unless this is awaited a call's result could overtake it. */
  now: () => unknown;
}

export function throttle(send: () => unknown, everyMs: number): Throttle {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const now = (): unknown => {
    clearTimeout(timer);
    timer = undefined;
    return send();
  };
  return { now, soon: () => void (timer ??= setTimeout(now, everyMs)) };
}
