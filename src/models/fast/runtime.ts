// What the fast path needs of a loaded model. WebLLM's seam provides it, and so does the built-in model.
import type { Message } from '../../search/events.ts';

export const PAGE_TOKENS = 16;
export const pagesFor = (tokens: number): number => Math.ceil(tokens / PAGE_TOKENS);

/** The logits of a few tokens, one token drawn from all of them, or so many of the likeliest. */
export type Probe =
  { tokens: readonly number[] } | { temperature: number; seed: number } | { likeliest: number };

/** Tokens to append to a sequence, and what to read from the logits after the last. */
export interface Row {
  sequence: number;
  tokens: readonly number[];
  probes: Probe[];
}

export interface Vocabulary {
  /** The prompt, token for token as the public API would make it. */
  encodeChat(messages: readonly Message[], think?: boolean): number[];
  encode(text: string): readonly number[];
  decode(tokens: readonly number[]): string;
  readonly stopTokens: readonly number[];
  readonly stopStrings: readonly string[];
  readonly contextTokens: number;
}

/** A paged KV cache and its model. It checks nothing gently: a call that doesn't fit aborts the model's program. */
export interface Runtime {
  /** The size of the pool. */
  readonly pages: number;
  /** The size of a pass's page table, which lists a shared page once for each row. Unset where there is no such limit. */
  readonly tablePages?: number;
  readonly maxRows: number;
  readonly maxPassTokens: number;
  freePages(): number;
  add(sequence: number): void;
  /** Takes a page, unless `length` is a whole number of them. */
  fork(parent: number, child: number, length: number): void;
  /** May take a page. */
  trim(sequence: number, count: number): void;
  remove(sequence: number): void;
  /** One forward pass. For each probe in turn, gives its logits, the one token drawn, or the likeliest tokens and then their logits. */
  forward(rows: readonly Row[]): Promise<number[][]>;
}
