// What a loaded model says of itself. It depends on the machine, and so stays out of a run's log.
import type { TextReply } from '../text-model.ts';

export interface DeviceSpeed {
  prefillTokensPerSecond: number;
  /** For one sequence, so also the passes a second. */
  decodeTokensPerSecond: number;
}

/** The work that a model has done. */
export interface Workload {
  passes: number;
  /** Summed over the passes. */
  sequences: number;
  largestBatch: number;
  /** Of prompts and replies, through the model. */
  computedTokens: number;
  promptTokens: number;
  computedPromptTokens: number;
}

export const NO_WORK: Readonly<Workload> = {
  passes: 0,
  sequences: 0,
  largestBatch: 0,
  computedTokens: 0,
  promptTokens: 0,
  computedPromptTokens: 0,
};

/** Adds `passes` forward passes, each of `rows` sequences, and with `tokens` in all. */
export function countPasses(
  work: Workload,
  { rows, tokens }: { rows: number; tokens: number },
  passes = 1,
): void {
  work.passes += passes;
  work.sequences += rows * passes;
  work.largestBatch = Math.max(work.largestBatch, rows);
  work.computedTokens += tokens;
}

export function countPrompt(work: Workload, { usage }: TextReply): void {
  work.promptTokens += usage?.promptTokens ?? 0;
  work.computedPromptTokens += usage?.computedPromptTokens ?? 0;
}

export interface FastPathReport extends DeviceSpeed {
  maxBatch: number;
  /** The most tokens in a pass, at the speed last measured. */
  passTokens: number;
  cacheBytes: number;
  cacheTokens: number;
  cacheTokensUsed: number;
  cachedSequences: number;
  evictions: number;
}

export type EngineReport = {
  gpuBytes: number;
  gpuBuffers: number;
  /** Since loading. A speed measurement empties it before each path, and when it ends. */
  work: Workload;
} & ({ path: 'fast'; fast: FastPathReport } | { path: 'public'; reason: string });
