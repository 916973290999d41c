import { expect, test } from 'vitest';
import { scriptedModel } from '../../../tests/support/scripted-model.ts';
import { checkAnswer } from '../../check.ts';
import { resumeRun, solve } from '../../solve.ts';
import { readCodeProblem } from './problem.ts';
import { readCode } from './reply.ts';
import { code } from './task.ts';
import { tryTyped } from './typescript.ts';

const fenced = (source) => `\`\`\`ts\n${source}\n\`\`\``;
const answerTo = (problem, reply) => readCode(reply, readCodeProblem(problem));

test.each([
  [
    'function f(a: number, b?: string): string',
    'function f(x, y) { return y }',
    'function f(x: number, y?: string): string { return y }',
  ],
  [
    'function f(a: number, b?: number)',
    'function f(a, b = (1)) { return b }',
    'function f(a: number, b: number = (1)) { return b }',
  ],
  [
    'function f<T>(...all: T[]): T',
    'const f = (...all) => all[0];',
    'const f = <T>(...all: T[]): T => all[0];',
  ],
  ['const f = (a: number): number =>', 'const f = a => a;', 'const f = (a: number): number => a;'],
  ['const f: Step = (a) =>', 'const f = (a) => a;', 'const f: Step = (a) => a;'],
  ['function f(): number', 'return 2;', 'function f(): number {\nreturn 2;\n}'],
  [
    'function f(a: number)',
    'function f(a: 1 | 2) { return a! }\nconsole.log(f(1 as 1));',
    'function f(a: 1 | 2) { return a! }',
  ],
  [
    'function f(a)',
    'interface A {}\nfunction f(a: A): A { return new Set<A>(a) }',
    'function f(a) { return new Set(a) }',
  ],
  ['function f(a)', 'function f(a) { return new Set<string>(a) }', 'function f(a) { return new Set(a) }'],
])('%j has the reply %j in its own language', (signature, reply, answer) => {
  expect(answerTo(signature, fenced(reply))).toBe(answer);
});

const TYPES = `interface Order { total: number; state: State }
type Totals = Record<string, number>;
enum State { Open = 'open', Paid = 'paid' }`;
const ORDERS = `Sum the orders by state.
Signature:
import type { Money } from './money';
export ${TYPES}
export function sums(orders: Order[]): Totals
Tests:
interface Case { orders: Order[]; want: Totals }
const cases: Case[] = [{ orders: [{ total: 2, state: State.Paid }], want: { paid: 2 } }];
for (const { orders, want } of cases) expect(sums(orders)).toEqual(want);
type Orders = Array<Order>
sums([] as Orders) => {} as Totals
sums([{ total: 3, state: 'open' }]) => { open: 3 }`;
const SUMS = `function sums(orders: Order[]): Totals {
  type Key = string;
  const all = new Map<Key, number>();
  for (const { state, total } of orders) all.set(state, (all.get(state) ?? 0) + total);
  return Object.fromEntries(all) as Totals;
}`;

test.each([fenced(SUMS), `Here:\n${TYPES}\n${SUMS}\nDone.`])(
  'types are allowed in the signature, the tests and the answer, which holds each once (%#)',
  async (reply) => {
    const run = await solve({ task: 'code', problem: ORDERS, model: scriptedModel(() => reply), rivals: 0 });
    expect(run.status).toBe('verified');
    expect(run.answer).toContain(SUMS);
    expect(run.answer.split(TYPES)).toHaveLength(2);
    expect(run.events.find(({ type }) => type === 'probe').probe.inputs).toBeGreaterThan(0);
  },
);

test('a wrong typed answer fails, and a broken one is faulted on its own line', async () => {
  const reasonFor = async (answer) => (await checkAnswer('code', ORDERS, fenced(answer))).reason;
  expect(await reasonFor(SUMS.replace('+ total', '- total'))).toMatch(/^Passed 1 of 3/);
  expect(await reasonFor(SUMS.replace('+ total', '+* total'))).toMatch(/does not parse.*line 4/);
});

test('a reply ends early once its typed function is whole', () => {
  expect(code.createWorld(ORDERS, {}).earlyStop.isWhole(`${fenced(SUMS)}\n`)).toBe(true);
});

test('a saved run that holds its answer without types continues', async () => {
  const typed = 'function f(a: number) {\n  const b: number = a;\n  return b;\n}';
  const model = scriptedModel(() => fenced(typed));
  const run = await solve({
    task: 'code',
    problem: 'function f(a: number)\nf(1) => 2',
    model,
    budget: { steps: 1 },
  });
  const plain = typed.replaceAll(': number', '');
  Object.assign(run.events.findLast(({ node }) => node).node, { text: plain, state: plain, answer: plain });
  expect((await resumeRun(run, { model, addBudget: { steps: 1 } }).result).spent.steps).toBe(2);
});

test('casts that nest too deeply are given up on', () => {
  expect(tryTyped(`${'<a>('.repeat(60)}1${')'.repeat(60)}`)).toBeUndefined();
});
