// The two places where src/steering/ plugs in. A search runs without either.
import type { Ending, Steering } from './events.ts';
import type { Best, Outcome } from './method.ts';
import type { OpenRequest, RunningSearch } from './running-search.ts';

/** Lets the user act between the driver's requests. */
export interface DriverHooks {
  /** The user may yet give the run more to do, so it must not end for lack of work. */
  readonly keepsRunOpen: boolean;
  /** The next request is the user's own, and does not wait out a pause. */
  readonly isWorking: boolean;
  /** Called while the driver waits for its turn. Returns whether the user changed anything. */
  applyWaiting(): boolean;
  /** Applies an action that was read back from a log. */
  replay(steering: Steering): void;
  close(ending: Ending): void;
}

/** Runs several searches in place of a session's one. */
export interface SessionHooks {
  readonly next: OpenRequest | undefined;
  tell(outcome: Outcome, to: RunningSearch): void;
  schedule(): void;
  /** Adds to what the session's own search might return. The first wins a tie. */
  candidates(own: Best[]): Best[];
}
