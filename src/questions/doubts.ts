// How likely the answer to be returned is to be wrong on an input, going by answers that are like it.
import { keyOf, type Prober, type Results, TOO_SLOW, type Variant } from '../tasks/prober.ts';

const MAX_VARIANTS = 30;

/** An answer that is no rival. The one in doubt has a weight of 1. */
type Doubter = Pick<Variant, 'text' | 'weight'>;

/** From 0 to 1, for the input at a place. */
export type Doubt = (at: number, rivalsDiffer: boolean) => number;

interface Doubting {
  prober: Prober;
  /** Of the answer to be returned. */
  results: Results;
  findVariants: () => Promise<Variant[]> | undefined;
  nearMisses: readonly Doubter[];
  run: (answer: string) => Promise<Results>;
}

const totalWeight = (doubters: readonly Doubter[]): number =>
  doubters.reduce((sum, { weight }) => sum + weight, 0);

/** Goes by the answer's variants, or where it has none, by the answers that nearly passed. */
export async function doubtOf({ prober, results, findVariants, nearMisses, run }: Doubting): Promise<Doubt> {
  // The variants of a slow answer would each use up the time limit too.
  const variants = results.includes(TOO_SLOW) ? [] : ((await findVariants()) ?? []);
  const chosen = variants.length > 0 ? variants.slice(0, MAX_VARIANTS) : nearMisses;
  const doubters = await Promise.all(chosen.map(async (one) => ({ ...one, own: await run(one.text) })));
  return (at, rivalsDiffer) => {
    // There, an answer that failed says nothing that the rivals do not.
    if (rivalsDiffer && variants.length === 0) return 0;
    const differing = doubters.filter(({ own }) => keyOf(prober, own[at]) !== keyOf(prober, results[at]));
    return totalWeight(differing) / (1 + totalWeight(doubters));
  };
}
