/** Resolves after a time, or rejects as soon as the signal aborts. */
export function wait(seconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const stop = (): void => {
      clearTimeout(timer);
      reject(signal?.reason as Error);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener('abort', stop);
      resolve();
    }, seconds * 1000);
    signal?.addEventListener('abort', stop, { once: true });
  });
}

/** Aborts its signal once nothing has been heard for a time. */
export class SilenceAlarm {
  private readonly aborter = new AbortController();
  readonly signal = this.aborter.signal;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly seconds: number) {
    this.restart();
  }

  restart(): void {
    this.cancel();
    this.timer = setTimeout(() => this.aborter.abort(), this.seconds * 1000);
  }

  cancel(): void {
    clearTimeout(this.timer);
  }
}
