/** Milliseconds on a clock that the page and its worker share. */
export const now = (): number => performance.timeOrigin + performance.now();

export const PASS_CHANNEL = 'passes';

export type Phase = 'prefill' | 'decode';

/** The GPU takes passes in order, so one that is queued behind another starts when that ends. */
export type PassNews =
  | { type: 'ready' }
  | { type: 'queued'; phase: Phase; at: number }
  | { type: 'finished'; at: number }
  /** The answer to any message, once nothing is left on the GPU. */
  | { type: 'idle' };

export interface Pass {
  phase: Phase;
  start: number;
  end: number;
}

export function passesFrom(news: readonly PassNews[]): Pass[] {
  const ends = news.flatMap((item) => (item.type === 'finished' ? [item.at] : []));
  return news
    .filter((item) => item.type === 'queued')
    .map(({ phase, at }, index) => ({
      phase,
      start: Math.max(at, ends[index - 1] ?? 0),
      end: ends[index] ?? NaN,
    }));
}
