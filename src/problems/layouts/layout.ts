import type { Options } from '../../search/options.ts';
import type { ProblemItem } from '../../tasks/task.ts';
import type { Cells, ColumnNames } from '../columns.ts';

/** What a task's problem files call their columns, and how a row becomes a problem. */
export interface Layout {
  columns: ColumnNames;
  /** The roles that a problem is made of. A row needs one of them, and the first is the main one. */
  problemRoles: readonly [string, ...string[]];
  /** The roles that hold lists. */
  lists?: readonly string[];
  read(cells: Cells, options: Options): Omit<ProblemItem, 'id'>;
}

export const ID_NAMES = [
  ['id'],
  ['task id', 'problem id', 'question id', 'puzzle id', 'uid'],
  ['#', 'no', 'nr', 'index', 'idx', 'problem number', 'question number'],
  ['name'],
];

export const PROBLEM_NAMES = [
  ['question', 'problem', 'question text', 'problem text', 'problem statement', 'word problem'],
  ['prompt', 'text', 'input', 'query', 'statement', 'instruction', 'q'],
  ['task', 'description', 'exercise'],
];

export const REFERENCE_NAMES = [
  ['final answer', 'correct answer', 'expected answer', 'reference answer', 'right answer', 'gold answer'],
  ['reference', 'expected', 'expected output', 'expected result', 'gold', 'ground truth'],
  ['answer', 'ans'],
  ['target', 'result', 'output', 'label', 'a'],
  ['solution'],
];
