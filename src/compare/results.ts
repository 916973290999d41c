// A comparison as a table, one row a run.
import { InputError, quote } from '../errors.ts';
import type { ModelDescription } from '../models/model.ts';
import { backendOf } from '../models/registry.ts';
import { exportTable } from '../tasks/export-table.ts';
import type { Comparison } from './compare.ts';
import type { ComparedBudget } from './plan.ts';

const COLUMNS = [
  ...['task', 'problemId', 'problem', 'arm', 'model', 'evaluator', 'budget', 'repeat', 'seed', 'status'],
  ...['answer', 'grade', 'solved', 'reached', 'steps', 'generatedTokens', 'promptTokens'],
  ...['computedPromptTokens', 'calls', 'seconds'],
] as const;

type Results = Pick<Comparison, 'task' | 'problemList' | 'cells'>;
type Value = string | number | boolean | null;
type ResultRow = Record<(typeof COLUMNS)[number], Value>;

const modelName = (model: ModelDescription): string => backendOf(model).exportedName(model);

const budgetName = (budget: ComparedBudget): string =>
  Object.entries(budget)
    .map(([unit, amount]) => `${amount} ${unit}`)
    .join(', ');

function resultRows({ task, problemList, cells }: Results): ResultRow[] {
  return problemList.flatMap(({ id, text }, problem) =>
    cells.flatMap(({ arm, model, evaluator, budget, trials }) =>
      (trials[problem] ?? []).map(({ seed, status, answer, solved, reached, ungraded, spent }, repeat) => ({
        ...{ task, problemId: id ?? String(problem + 1), problem: text, arm, model: modelName(model) },
        evaluator: evaluator ? modelName(evaluator) : null,
        ...{ budget: budgetName(budget), repeat: repeat + 1, seed, status, answer: answer ?? null },
        grade: ungraded ? 'ungraded' : solved ? 'right' : 'wrong',
        solved: ungraded ? null : solved,
        reached: ungraded ? null : reached,
        ...spent,
        seconds: Number(spent.seconds.toFixed(3)),
      })),
    ),
  );
}

/** JSON keeps every value exactly. CSV is for spreadsheets, so none of its cells can become a formula. */
export function exportResults(comparison: Results, format: 'csv' | 'json'): string {
  if (format !== 'csv' && format !== 'json')
    throw new InputError(`Results export as csv or json, not ${quote(String(format))}.`);
  const rows = resultRows(comparison);
  if (format === 'json') return `${JSON.stringify(rows, null, 2)}\n`;
  return exportTable(
    { columns: COLUMNS, rows: rows.map((row) => COLUMNS.map((column) => row[column])) },
    'csv',
  );
}
