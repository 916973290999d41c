import { unitFrom } from '../../search/random.ts';

/** At temperature 0, the largest logits share all of it. */
export function softmax(logits: readonly number[], temperature: number): number[] {
  const top = Math.max(...logits);
  const weights = logits.map((logit) => (logit === top ? 1 : Math.exp((logit - top) / temperature)));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}

/** The reply to a probe for the likeliest tokens. A tie goes to the lower token. */
export function likeliestOf(logits: readonly [token: number, logit: number][], count: number): number[] {
  const best = logits.toSorted((a, b) => b[1] - a[1] || a[0] - b[0]).slice(0, count);
  return [...best.map(([token]) => token), ...best.map(([, logit]) => logit)];
}

/** An index, by its chance. */
export function draw(chances: readonly number[], seed: number): number {
  let left = unitFrom(seed);
  return Math.max(
    0,
    chances.findIndex((chance) => (left -= chance) < 0),
  );
}
