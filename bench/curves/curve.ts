// What a set of runs would have solved and spent under any smaller token budget.
import { mean, pairedDifference, successRate } from '../../src/compare/statistics.ts';
import type { Estimate } from '../../src/index.ts';

export interface Ended {
  solved: boolean;
  tokens: number;
}

/** By problem, then by language. A problem's languages are not independent, so intervals count problems. */
export type Runs = Ended[][];

/** A run ends at its first pass, so under a budget that it does not fit, it would have spent all and found nothing. */
export const underBudget = (runs: Runs, budget: number): Runs =>
  runs.map((ofProblem) =>
    ofProblem.map((run) => (run.tokens <= budget ? run : { solved: false, tokens: budget })),
  );

const outcomes = (runs: Runs): number[][] =>
  runs.map((ofProblem) => ofProblem.map(({ solved }) => Number(solved)));

export const solvedBy = (runs: Runs): Estimate => successRate(outcomes(runs));
export const meanTokens = (runs: Runs): number => mean(runs.flat().map(({ tokens }) => tokens));
export const mostTokens = (runs: Runs): number => Math.max(...runs.flat().map(({ tokens }) => tokens));

export function leadOf(ours: Runs, theirs: Runs): Estimate {
  const others = outcomes(theirs).map(mean);
  return pairedDifference(outcomes(ours).map((own, problem) => mean(own) - (others[problem] ?? 0)));
}

/** The largest budget under which the runs spend no more than this on average. */
export function budgetToSpend(runs: Runs, tokens: number): number {
  let budget = mostTokens(runs);
  while (meanTokens(underBudget(runs, budget)) > tokens) budget--;
  return budget;
}
