import { expect, test } from 'vitest';
import { readCodeProblem, writeCodeProblem } from './problem.ts';

test.each([
  ['function f(a)', 'function f(a) {'],
  ['f(a, b)', 'function f(a, b) {'],
  ['async f(a);', 'async function f(a) {'],
  ['export default async function f(a = g(")")) {}', 'async function f(a = g(")")) {'],
  ['function f({ a },\n  b) {\n  // your code here\n}', 'function f({ a },\n  b) {'],
  ['function f(a: number[]): number {\n  return 0;\n}', 'function f(a: number[]): number {'],
  ['function f<T extends object>(a: T): { n: T }', 'function f<T extends object>(a: T): { n: T } {'],
  ['const f = <T,>(a: T): ((b: T) => T) => {', 'const f = <T,>(a: T): ((b: T) => T) => {'],
  ['const f: (a: 1) => 2 = (a) => {}', 'const f: (a: 1) => 2 = (a) => {'],
  ['f(a: number): string', 'function f(a: number): string {'],
  ['f(a): gives its double', 'function f(a) {'],
  ['export const f = (a) => {', 'const f = (a) => {'],
  ['const f = async a =>', 'const f = async (a) => {'],
  ['var f = function (a) {};', 'var f = function (a) {'],
  ['```js\r\nfunction f()\r\n```', 'function f() {'],
])('reads the header %j', (typed, signature) => {
  const expected = { description: 'Do it.', signature, name: 'f', helpers: '', tests: 'f(1) => 2' };
  expect(readCodeProblem(`Do it.\nSignature:\n${typed}\nTests: f(1) => 2`)).toEqual(expected);
  expect(readCodeProblem(`Do it.\n${typed}\nf(1) => 2`)).toEqual(expected);
  expect(readCodeProblem(writeCodeProblem(expected))).toEqual(expected);
});

const HELPERS = `const BASE = 10;
const half = (x) =>
  x / 2;
// Given.
function twice(x) {
  function inner(y) {}
  return 2 * x;
}`;
const TESTS = 'const noop = () => {}\nconst testF = () => {\n  console.assert(f(1) === 2)\n}\ntestF()';

test.each([
  `It's easy.\nUse twice(x)\n${HELPERS}\nconst f = (a) => {\n${TESTS}`,
  `${HELPERS}\n/**\n * It's easy.\n * Use twice(x)\n */\nconst f = (a) => {\n${TESTS}`,
  `${HELPERS}\n// It's easy.\n// Use twice(x)\nconst f = (a) => {}\n\n${TESTS}`,
])('splits unlabelled text into words, helpers, header and tests (%#)', (text) => {
  const problem = readCodeProblem(text);
  const description = "It's easy.\nUse twice(x)";
  expect(problem).toEqual({
    description,
    helpers: HELPERS,
    signature: 'const f = (a) => {',
    name: 'f',
    tests: TESTS,
  });
  expect(readCodeProblem(writeCodeProblem(problem))).toEqual(problem);
});

test('a function in a comment is not the header', () => {
  expect(readCodeProblem('/* Like\nfunction g(a)\n*/\nfunction f(a) {').name).toBe('f');
});

test('says what is missing or broken', () => {
  expect(() => readCodeProblem('Add two numbers.')).toThrow('needs the signature');
  expect(() => readCodeProblem('Signature:\nconst a = 1 +* 2\nfunction f()')).toThrow(
    /does not parse.*1 \+\* 2/,
  );
});
