const MAX_TIMER_MS = 2 ** 31 - 1;

/** Pause, step and the clock of one run. Time counts only while the run is allowed to work. */
export class Controls {
  /** The time counted before the clock last started. */
  bankedSeconds = 0;
  stepsGranted = 0;
  turnsTaken = 0;
  wake?: () => void;
  private startedAt?: number;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    public paused: boolean,
    private readonly onTimeUp: () => void,
  ) {}

  get seconds(): number {
    return (
      this.bankedSeconds + (this.startedAt === undefined ? 0 : (performance.now() - this.startedAt) / 1000)
    );
  }

  get mustWait(): boolean {
    return this.paused && this.stepsGranted === 0;
  }

  pause(): void {
    this.paused = true;
    this.stepsGranted = 0;
  }

  resume(): void {
    this.paused = false;
    this.stepsGranted = 0;
    this.wake?.();
  }

  step(): void {
    this.paused = true;
    this.stepsGranted++;
    this.wake?.();
  }

  /** Uses up one step, if stepping. */
  takeTurn(): void {
    this.turnsTaken++;
    if (this.stepsGranted > 0) this.stepsGranted--;
  }

  /** Resolves at the next `resume`, `step` or `wake`. */
  woken(): Promise<void> {
    return new Promise((resolve) => (this.wake = resolve));
  }

  startClock(limitSeconds = Infinity): void {
    this.stopClock();
    this.startedAt = performance.now();
    const leftMs = (limitSeconds - this.bankedSeconds) * 1000;
    if (leftMs <= MAX_TIMER_MS) this.timer = setTimeout(this.onTimeUp, leftMs);
  }

  stopClock(): void {
    clearTimeout(this.timer);
    this.bankedSeconds = this.seconds;
    this.startedAt = undefined;
  }
}
