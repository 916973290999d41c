import { type OptionSpecs, type Options, real, whole } from '../search/options.ts';

export interface SandboxLimits {
  /** The default sandbox counts work: one second is what an idle core does in about that time. */
  seconds: number;
  megabytes: number;
}

/** Why a script gave no value. `message` is worded for the user and for the model. */
export interface Fault {
  /** `withheld` says nothing against the script: the sandbox lacks what it uses, or the machine stalled. */
  kind: 'time' | 'memory' | 'stack' | 'error' | 'withheld';
  message: string;
  /** The last text that the script gave to the global `reportProgress`, where it survived. */
  progress?: string;
}

export type ScriptResult = { value: unknown } | { fault: Fault };

/**
 * Runs untrusted JavaScript, with no network, page or storage. Nothing is kept from one call to the next.
 * `Math.random` and `Date` start the same in every call, and `setTimeout` takes no real time.
 */
export interface Sandbox {
  /** The value of the script's last expression, awaited and passed through JSON. Rejects if it cannot start. */
  evaluate(script: string, limits: SandboxLimits): Promise<ScriptResult>;
}

/** For every task that runs code or patterns. */
export const SANDBOX_OPTIONS = {
  seconds: real('Seconds an attempt', 'An attempt that runs longer fails.', 1, 60, 0.05),
  megabytes: whole('Megabytes an attempt', 'An attempt that needs more memory fails.', 64, 1024, 16),
} as const satisfies OptionSpecs;

export const limitsFrom = (options: Options): SandboxLimits => ({
  seconds: Number(options.seconds ?? SANDBOX_OPTIONS.seconds.default),
  megabytes: Number(options.megabytes ?? SANDBOX_OPTIONS.megabytes.default),
});
