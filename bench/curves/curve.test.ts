import { expect, test } from 'vitest';
import { budgetToSpend, leadOf, meanTokens, solvedBy, underBudget } from './curve.ts';

const [won, lost] = [true, false].map((solved) => (tokens) => ({ solved, tokens }));
const RUNS = [
  [won(50), won(300)],
  [won(100), lost(750)],
];

test('a smaller budget loses the runs that did not fit it, and charges them all of it', () => {
  const cut = underBudget(RUNS, 100);
  expect([solvedBy(cut).value, meanTokens(cut)]).toEqual([0.5, 87.5]);
  expect(leadOf(RUNS, cut).value).toBe(0.25);
});

test('the budget for a mean spend is the largest that keeps to it', () => {
  expect([budgetToSpend(RUNS, 200), budgetToSpend(RUNS, 1000)]).toEqual([350, 750]);
});

test('a second language with the same outcomes does not narrow an interval', () => {
  const once = [[won(1)], [lost(1)], [won(1)]];
  const none = (runs) => underBudget(runs, 0);
  const twice = once.map(([run]) => [run, run]);
  expect(leadOf(twice, none(twice))).toEqual(leadOf(once, none(once)));
});
