import { InputError, quote } from '../errors.ts';
import type { Budget, Cost } from './events.ts';

export const BUDGET_UNITS = ['steps', 'generatedTokens', 'tokens', 'seconds'] as const;
export const DEFAULT_BUDGET: Budget = { steps: 600 };
export const FREE: Cost = { steps: 0, generatedTokens: 0, promptTokens: 0, calls: 0 };

/** What may still be spent, with `Infinity` where the budget sets no limit. */
export type Allowance = Required<Omit<Budget, 'seconds'>>;

export function addCosts(a: Cost, b: Partial<Cost>): Cost {
  return {
    steps: a.steps + (b.steps ?? 0),
    generatedTokens: a.generatedTokens + (b.generatedTokens ?? 0),
    promptTokens: a.promptTokens + (b.promptTokens ?? 0),
    calls: a.calls + (b.calls ?? 0),
  };
}

export function allowance(budget: Budget, spent: Cost): Allowance {
  return {
    steps: (budget.steps ?? Infinity) - spent.steps,
    generatedTokens: (budget.generatedTokens ?? Infinity) - spent.generatedTokens,
    tokens: (budget.tokens ?? Infinity) - spent.generatedTokens - spent.promptTokens,
  };
}

export function fits(cost: Cost, left: Allowance): boolean {
  return (
    cost.steps <= left.steps &&
    cost.generatedTokens <= left.generatedTokens &&
    cost.generatedTokens + cost.promptTokens <= left.tokens
  );
}

export function addBudgets(budget: Budget, added: Budget): Budget {
  const total = { ...budget };
  for (const unit of BUDGET_UNITS) {
    const [limit, more] = [budget[unit], added[unit]];
    if (more === undefined) continue;
    if (limit === undefined) throw new InputError(`This run has no limit on ${unit} to add to.`);
    total[unit] = limit + more;
  }
  return total;
}

/** Checks a caller's budget, and puts its units in one order so that equal budgets look equal. */
export function resolveBudget(budget: Budget = {}, fallback = DEFAULT_BUDGET): Budget {
  const unknown = Object.keys(budget).find((unit) => !BUDGET_UNITS.some((known) => known === unit));
  if (unknown !== undefined) {
    throw new InputError(`A budget has no unit ${quote(unknown)}. Use ${BUDGET_UNITS.join(', ')}.`);
  }
  const resolved: Budget = {};
  for (const unit of BUDGET_UNITS) {
    const limit = budget[unit];
    if (limit === undefined) continue;
    const wellFormed = unit === 'seconds' ? Number.isFinite(limit) : Number.isSafeInteger(limit);
    if (!wellFormed || limit < 0) {
      const kind = unit === 'seconds' ? 'number' : 'whole number';
      throw new InputError(`The budget in ${unit} must be a ${kind}, 0 or more, not ${String(limit)}.`);
    }
    resolved[unit] = limit;
  }
  return Object.keys(resolved).length > 0 ? resolved : { ...fallback };
}
