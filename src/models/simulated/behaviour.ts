// How the simulated model errs. The figures are tuned to the arithmetic study's findings, and describe no real model.
import { deriveSeed, unitFrom } from '../../search/random.ts';
import { calculate, type Operation } from '../../tasks/arithmetic/chain.ts';
import { softmax } from '../fast/sampling.ts';

/** One step to be worked out: an operation on the attempt's own previous value. */
export interface Sum {
  value: bigint;
  operation: Operation;
  index: number;
}

const CARELESS_OFFSETS = [-3n, -2n, -1n, 1n, 2n, 3n];
const REFERENCE_PARAMETERS = 1e10;

/** A dropped carry, a flipped sign, or one multiple too many. */
function buggyValue({ value, operation: { operator, operand } }: Sum): bigint {
  if (operator === '*') return value * (operand + 1n);
  return operator === '+' ? value + operand - 10n : value + operand;
}

/** Fixed for a sum, so that a blind spot is there on every retry. */
function blindness({ value, operation: { operator, operand }, index }: Sum): number {
  const low32 = (number: bigint): number => Number(BigInt.asUintN(32, number));
  return unitFrom([low32(value), low32(operand), index].reduce(deriveSeed, operator.charCodeAt(0)));
}

export class Behaviour {
  /** 0 for 10 billion parameters, and 1 more for each tenfold. */
  private readonly size: number;

  constructor(parameters: number) {
    this.size = Math.log10(parameters / REFERENCE_PARAMETERS);
  }

  /** Each value that the model may write, with its probability. One value may stand twice. */
  distribution(
    sum: Sum,
    temperature: number,
    banned: readonly bigint[] = [],
  ): [value: bigint, chance: number][] {
    const { size } = this;
    const [correct, bug] = [calculate(sum.value, sum.operation), buggyValue(sum)];
    const isBlind = blindness(sum) < 0.08 * 0.8 ** size;
    const unlessBanned = (value: bigint, logit: number): number =>
      banned.includes(value) ? -Infinity : logit;
    const [ofCorrect = 0, ofBug = 0, ofCareless = 0] = softmax(
      [unlessBanned(correct, 0), unlessBanned(bug, isBlind ? 0.8 : -2.5 - 0.4 * size), -1.4 - 0.4 * size],
      temperature,
    );
    const slips = CARELESS_OFFSETS.map((offset) => correct + offset);
    const allowed = slips.filter((slip) => !banned.includes(slip));
    const careless = allowed.length > 0 ? allowed : slips;
    return [
      [correct, ofCorrect],
      [bug, ofBug],
      ...careless.map((slip): [bigint, number] => [slip, ofCareless / careless.length]),
    ];
  }

  /** `chance` is uniform in (0, 1). */
  draw(sum: Sum, temperature: number, banned: readonly bigint[], chance: number): bigint {
    const possible = this.distribution(sum, temperature, banned).filter(([, share]) => share > 0);
    let left = chance;
    // Rounding may leave a sliver past the last value.
    const drawn = possible.find(([, share]) => (left -= share) < 0) ?? possible.at(-1);
    return (drawn as [bigint, number])[0];
  }

  /** The probability of writing this result at temperature 1. */
  prior(sum: Sum, result: bigint): number {
    const matching = this.distribution(sum, 1).filter(([value]) => value === result);
    const total = matching.reduce((all, [, chance]) => all + chance, 0);
    return Math.min(1, total);
  }
}
