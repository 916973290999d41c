import type { FastPath } from '../../fast/fast-path.ts';
import type { Vocabulary } from '../../fast/runtime.ts';

// It must pass one page, so that forks both share and copy.
const TEXT =
  'Start with 47. Add 38, then multiply by 6 and take away 95. Is the result 415, or is it more than that?';
const TRUNK_TOKENS = 21;
/** Stock libraries change to their kernels for large batches at this size. */
const ROWS = 9;
const LOGITS_COMPARED = 32;
/** Of the logits' range. f16 rounding is expected to stay well below this, and a token out of place goes well above. */
const TOLERANCE = 0.01;

function likeliest(logits: Float32Array): number[] {
  const lowest = logits.toSorted().at(-LOGITS_COMPARED) ?? 0;
  return [...logits.keys()].filter((token) => (logits[token] ?? 0) >= lowest).slice(0, LOGITS_COMPARED);
}

/** Holds forked, batched logits against the engine's plain ones. Says what is wrong, if anything is. */
export async function selfCheck(
  fast: FastPath,
  vocabulary: Vocabulary,
  plainLogits: (tokens: readonly number[]) => Promise<Float32Array>,
): Promise<string | undefined> {
  const text = vocabulary.encode(`${TEXT} ${TEXT}`);
  const trunk = text.slice(0, TRUNK_TOKENS);
  const branches = [text.slice(0, TRUNK_TOKENS + 4), [...trunk.slice(0, -2), ...text.slice(2, 7)]];
  const plain: Float32Array[] = [];
  for (const branch of branches) plain.push(await plainLogits(branch));
  const wanted = plain.map(likeliest);

  // A prefill, then forks in a batched prefill, then a batched decode.
  const fillers = Array.from({ length: ROWS - branches.length }, (_, token) => [...trunk, token, token]);
  const batch = [...branches, ...fillers];
  await fast.probe(trunk, { tokens: [] });
  await Promise.all(batch.map((tokens) => fast.probe(tokens.slice(0, -1), { tokens: [] })));
  const [drawn, forked] = await Promise.all([
    Promise.all(branches.map((tokens) => fast.probe(tokens, { temperature: 0, seed: 1 }))),
    Promise.all(batch.map((tokens, row) => fast.probe(tokens, { tokens: wanted[row] ?? [] }))),
  ]);
  fast.cache.clear();

  const errors = plain.flatMap((logits, row) => {
    const sorted = logits.toSorted();
    const [lowest = 0, highest = 0] = [sorted[0], sorted.at(-1)];
    const gaps = (wanted[row] ?? []).map(
      (token, index) => (forked[row]?.[index] ?? NaN) - (logits[token] ?? NaN),
    );
    const shortOfLikeliest = highest - (logits[drawn[row]?.[0] ?? -1] ?? NaN);
    return [...gaps, shortOfLikeliest].map((gap) => Math.abs(gap) / (highest - lowest));
  });
  const worst = Math.max(...errors);
  return worst <= TOLERANCE
    ? undefined
    : `Its self-check failed: forked logits were off by ${(worst * 100).toFixed(1)}% of their range.`;
}
