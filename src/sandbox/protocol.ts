// The messages between the pool and a sandbox worker, which takes one job at a time.
import type { RuntimeLoad } from './loading.ts';
import type { Fault, SandboxLimits } from './sandbox.ts';

export interface Job {
  script: string;
  limits: SandboxLimits;
}

export type JobEnding =
  /** `json` is missing where the value has no JSON. */
  | { type: 'value'; json?: string }
  /** `thrown` describes the exception of an `error`, and `lacking` names the cause of a `withheld`. */
  | { type: 'fault'; kind: Fault['kind']; thrown?: string; lacking?: string; progress?: string };

export type Report =
  | ({ type: 'loading' } & RuntimeLoad)
  /** The interpreter is loaded, and the script's time runs from now. A `metered` runner counts that time in work. */
  | { type: 'started'; metered?: boolean }
  | { type: 'unavailable'; reason: string }
  /** `reusable` is false once the worker's memory can no longer be trusted. */
  | { type: 'ended'; ending: JobEnding; reusable: boolean };
