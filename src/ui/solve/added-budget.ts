import { InputError } from '../../errors.ts';
import { BUDGET_UNITS, resolveBudget } from '../../search/budget.ts';
import type { Budget } from '../../search/events.ts';

/** The typed amount of one unit. The run's other limits grow in step, or one of them would end it at once. */
export function addedBudget(first: Budget, unit: keyof Budget, typed: string): Budget {
  const amount = Number(typed);
  if (!(amount > 0)) throw new InputError('The amount to add must be a number above 0.');
  const scale = amount / (first[unit] || amount);
  const limits = BUDGET_UNITS.flatMap((each): [string, number][] => {
    const limit = first[each];
    return limit === undefined ? [] : [[each, each === unit ? amount : Math.ceil(limit * scale)]];
  });
  return resolveBudget(Object.fromEntries(limits));
}
