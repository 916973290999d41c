// A comparison as a table, one row a run.
import Papa from 'papaparse';
import { clipped, InputError, quote } from '../errors.ts';
import type { ModelDescription } from '../models/model.ts';
import { backendOf } from '../models/registry.ts';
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

// Papa Parse's own pattern lets a formula of several lines, or one after a space, through.
const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;
const NEGATIVE_NUMBER = /^-\d+(?:\.\d+)?$/;
// Excel shows no more in a cell, and spills the rest into the next row.
const MAX_CELL_CHARACTERS = 32_000;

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

function asCell(value: Value): Value {
  if (typeof value !== 'string') return value;
  const text = clipped(value, MAX_CELL_CHARACTERS);
  return FORMULA.test(text) && !NEGATIVE_NUMBER.test(text) ? `'${text}` : text;
}

/** JSON keeps every value exactly. CSV is for spreadsheets, so none of its cells can become a formula. */
export function exportResults(comparison: Results, format: 'csv' | 'json'): string {
  if (format !== 'csv' && format !== 'json')
    throw new InputError(`Results export as csv or json, not ${quote(String(format))}.`);
  const rows = resultRows(comparison);
  if (format === 'json') return `${JSON.stringify(rows, null, 2)}\n`;
  const table = [[...COLUMNS], ...rows.map((row) => COLUMNS.map((column) => asCell(row[column])))];
  // Without the byte-order mark, Excel does not read UTF-8.
  return `\uFEFF${Papa.unparse(table, { quotes: (value) => typeof value === 'string' })}\r\n`;
}
