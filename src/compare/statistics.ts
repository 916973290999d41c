export const Z_95 = 1.959964;

/** A figure with its 95% interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

const total = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0);
export const mean = (values: readonly number[]): number => total(values) / Math.max(1, values.length);

export function variance(values: readonly number[]): number {
  const centre = mean(values);
  return total(values.map((value) => (value - centre) ** 2)) / (values.length - 1);
}

/** Wilson's interval for a share. With no trials, it spans everything. */
export function wilson(value: number, trials: number): Estimate {
  if (trials === 0) return { value, low: 0, high: 1 };
  const pull = Z_95 ** 2 / trials;
  const centre = (value + pull / 2) / (1 + pull);
  const half = (Z_95 * Math.sqrt((value * (1 - value)) / trials + pull / (4 * trials))) / (1 + pull);
  return {
    value,
    low: Math.min(value, Math.max(0, centre - half)),
    high: Math.max(value, Math.min(1, centre + half)),
  };
}

/**
 * The share of successes, given for each problem as one outcome a repeat. Repeats on a problem are
 * not independent, so the interval counts only as many trials as the spread between problems bears out.
 */
export function successRate(byProblem: readonly (readonly number[])[]): Estimate {
  const trials = total(byProblem.map(({ length }) => length));
  const rates = byProblem.map(mean);
  const rate = mean(rates);
  if (rates.length <= 1) return wilson(rate, trials);
  const spread = variance(rates) / rates.length;
  // Where every trial agrees, nothing shows that the repeats were worth anything.
  const effective = rate === 0 || rate === 1 ? 0 : (rate * (1 - rate)) / spread;
  return wilson(rate, Math.min(trials, Math.max(rates.length, effective)));
}

/**
 * The mean of paired differences from −1 to 1. As in Agresti and Min (2005), two imagined pairs keep
 * the interval from closing when few pairs, or none, disagree.
 */
export function pairedDifference(differences: readonly number[]): Estimate {
  const value = mean(differences);
  if (differences.length === 0) return { value, low: -1, high: 1 };
  const [sum, pairs] = [total(differences), differences.length + 2];
  const squares = total(differences.map((difference) => difference ** 2)) + 1;
  const half = (Z_95 * Math.sqrt(squares - sum ** 2 / pairs)) / pairs;
  return {
    value,
    low: Math.max(-1, Math.min(value, sum / pairs - half)),
    high: Math.min(1, Math.max(value, sum / pairs + half)),
  };
}

/** From the two shares' own intervals, whose errors add in squares. */
export function unpairedDifference(ours: Estimate, theirs: Estimate): Estimate {
  const value = ours.value - theirs.value;
  return {
    value,
    low: value - Math.hypot(ours.value - ours.low, theirs.high - theirs.value),
    high: value + Math.hypot(ours.high - ours.value, theirs.value - theirs.low),
  };
}
