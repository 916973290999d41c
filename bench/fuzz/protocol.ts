export interface Job {
  /** The address of a module that exports `TARGETS`. */
  module: string;
  target: string;
  seed: number;
  /** The number of the first input. */
  from: number;
  count: number;
  stretch: number;
}

export interface Failure {
  index: number;
  stretch: number;
  cause: string;
}

export type Message = { type: 'ready' | 'done' } | ({ type: 'failure' } & Failure);

/** Places in the counters that the threads share. */
export const [READ, ACCEPTED] = [0, 1];
