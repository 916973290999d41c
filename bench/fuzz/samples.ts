// Valid problems and replies, by task.
import { readdirSync, readFileSync } from 'node:fs';
import { importRun, type Run } from '../../src/index.ts';
import { TASKS } from '../../src/tasks/registry.ts';
import type { Task } from '../../src/tasks/task.ts';

export const readJson = (file: string): unknown => JSON.parse(readFileSync(file, 'utf8'));

export const RECORDED: Run[] = [
  'tests/fixtures/runs/version-1.json',
  ...readdirSync('public/recordings')
    .sort()
    .map((name) => `public/recordings/${name}`),
].map((file) => importRun(readFileSync(file, 'utf8')));

const MORE_PROBLEMS: Record<string, string[]> = {
  game24: ['[4, 9, 10, 13]', '１，２，３，４'],
  arithmetic: ['47, + 38, * 2', 'Begin with 1,200, take away (-3), then times 4. What do you get?'],
  code: [
    '/** Doubles. */\nexport const double = (n: number): number => {\n}\nExamples:\n- double(2) -> 4\n3 → 6\n[{ "input": 1, "output": 2 }]',
    'const half = (n) => n / 2;\n// Adds.\nasync function add(a, b = 1) {\n}\nTests:\nimport assert from "node:assert";\nconst check = async () => {\n  let sum = await add(1, 2);\n  assert.deepEqual([sum], [3]);\n  for (const n of [1, 2]) console.assert(Math.abs(add(n) - half(n)) < 1e-6);\n  assert.throws(() => add());\n};\ncheck();\nadd(0, 0) === 0',
    'Adds.\nadd(a, b)\nTests:\nconst { add } = require("./add");\ntest("adds", () => {\n  expect(add(1, 2)).toBe(3);\n});\n[1, 2] => 3\n(2, 2) => 4',
  ],
  regex: ['Quoted.\nShould match: "a", " b"\nNo match:\n""\n\\Match: x'],
};

const MORE_REPLIES: Record<string, string[]> = {
  game24: ['**Answer:** \\boxed{\\frac{8}{3 - \\frac{8}{3}}} = 24', '1. **13 ÷ 4 ≈ 3.25** (left: 13/4 9 10)'],
  arithmetic: [
    'Start = 47\n47 + 38 = 85\n(85) × 6 = 510.0\nThe answer is **1,698**.',
    '= 85 [wrong approach: 2 steps of use]',
  ],
  word: ['7 * 48 = <<7*48>>335 seats\n20% of $1,250 = 250\n1 ½ + \\frac{1}{2} = 2 hours\n#### 284'],
  code: [
    '```ts\nexport function squeeze(text: string): string {\n  return new Map<string, number>().get(text) as string;\n}\n```',
  ],
  regex: ['const pattern = /^\\d{4}$/i;', 'The pattern is: `(?i)^[a-z]+$`.', 'r"^\\p{L}+$" # letters'],
  open: ['<think>Hm.</think>**Answer:** ```text\nZiggy\n```'],
};

const { replies: REAL } = readJson('tests/fixtures/real-replies.json') as {
  replies: { task: string; problem: string; reply: string }[];
};

export interface Samples {
  task: Task;
  problems: string[];
  replies: { problem: string; reply: string }[];
}

function samplesOf(task: Task): Samples {
  const problem = task.examples[0] ?? '';
  const recorded = RECORDED.filter(({ settings }) => settings.task === task.id).flatMap(
    ({ settings, events }) =>
      events
        .flatMap((event) => (event.type === 'reply' && event.work.kind !== 'value' ? event.calls : []))
        .slice(0, 8)
        .map(({ reply }) => ({ problem: settings.problem, reply })),
  );
  const shown = Object.values(task.prompts).flatMap(({ examples }) => examples.map(([, reply]) => reply));
  const written = [...shown.filter(({ length }) => length > 3), ...(MORE_REPLIES[task.id] ?? ['Answer: 1'])];
  return {
    task,
    problems: [...task.examples, ...(MORE_PROBLEMS[task.id] ?? [])],
    replies: [
      ...recorded,
      ...REAL.filter((real) => real.task === task.id),
      ...written.map((reply) => ({ problem, reply })),
    ],
  };
}

export const SAMPLES: Samples[] = Object.values(TASKS).map(samplesOf);
