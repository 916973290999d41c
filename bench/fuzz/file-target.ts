// Problem files of every task, in every layout.
import Papa from 'papaparse';
import { parseProblems } from '../../src/index.ts';
import { readStrings, splitFields } from '../../src/tasks/fields.ts';
import type { Task } from '../../src/tasks/task.ts';
import type { Dice } from './dice.ts';
import { mutateData, mutateText } from './mutate.ts';
import { SAMPLES } from './samples.ts';
import type { Target } from './target.ts';

type Row = Record<string, unknown>;

const MORE_COLUMNS: Record<string, Row[]> = {
  game24: [{ rank: 901 }, { target: 24 }],
  word: [{ answer: 284 }, { answer: '7 * 48 = 336\n#### 1,284' }, { answer: '2.5e3' }],
  open: [{ expected: 'Ziggy' }],
  code: [{ hidden_tests: ['f(1) => 2'] }, { example_test: '' }, { prompt: '// Adds.\nconst f = (a) => {' }],
  regex: [{ hidden_match: ['7'], 'hidden reject 1': 'x' }],
};

function rowOf({ fields }: Task, problem: string, inParts: boolean): Row {
  if (!fields || !inParts) return { problem };
  const values = splitFields(fields, problem);
  return Object.fromEntries(
    fields.map(({ name, kind }) => [
      name,
      kind === 'strings' ? readStrings(values[name] ?? '') : values[name],
    ]),
  );
}

const cellOf = (value: unknown): unknown => (typeof value === 'object' ? JSON.stringify(value) : value);
const cellsOf = (row: unknown): unknown[] => Object.values(row ?? {}).map(cellOf);
const table = (rows: Row[], delimiter: string, header = true): string =>
  Papa.unparse([...(header ? [Object.keys(rows[0] ?? {})] : []), ...rows.map(cellsOf)], { delimiter });

const LAYOUTS: ((rows: Row[], dice: Dice) => string)[] = [
  (rows) => table(rows, ','),
  (rows, dice) => table(rows, dice.pick([';', '\t', '|'])),
  (rows, dice) => table(rows, dice.pick([',', '\t']), false),
  (rows) => `\uFEFFsep=;\nMy set\n# Easy ones\n${table(rows, ';')}\n;;\n`,
  (rows) => rows.map((row) => cellsOf(row)[1]).join('\n'),
  (rows) => rows.map((row) => JSON.stringify(row)).join('\n'),
  (rows) => JSON.stringify(rows),
  (rows) => `\`\`\`json\n// Mine.\n${JSON.stringify({ set: { problems: rows } }, null, 1)}\n\`\`\``,
  (rows) => JSON.stringify({ ...rows }),
];

export const problemFiles: Target<{ task: string; file: string }> = {
  make(dice) {
    const { task, problems } = dice.pick(SAMPLES);
    const [more, inParts] = [dice.pick([{}, ...(MORE_COLUMNS[task.id] ?? [])]), !dice.oneIn(4)];
    const rows = [1, 2].map((id) => ({ id, ...rowOf(task, dice.pick(problems), inParts), ...more }));
    const write = dice.pick(LAYOUTS);
    const file = dice.oneIn(2)
      ? write([mutateData(rows, dice)].flat(), dice)
      : mutateText(write(rows, dice), dice);
    return { task: task.id, file };
  },
  read: ({ task, file }) => parseProblems(task, file).length > 0,
};
