import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseProblems } from '../problems/parse.ts';
import { CODE_LAYOUT } from './code/layout.ts';
import { readRegexProblem, writeRegexProblem } from './regex/problem.ts';

test.each([
  ['Match:\nAccept: text/html\nReject:\nAccept: nothing', ['Accept: text/html'], ['Accept: nothing']],
  [
    'Match:\na\nReject: b\nMatch: c\nDescription: d\nReject:\ne',
    ['a', 'Reject: b', 'Match: c', 'Description: d'],
    ['e'],
  ],
  ['Reject:\nAccept: a\nMatch:\nAccept:\nNo match: b', ['Accept:', 'No match: b'], ['Accept: a']],
  ['Match: a\nAccept: b\nReject: c', ['a', 'Accept: b'], ['c']],
  ['Match:\nReject: a', ['Reject: a'], []],
  ['Match:\na\nReject: b', ['a'], ['b']],
  ['Match:\n\\Reject: a\n"a", {}', ['Reject: a', '"a", {}'], []],
])('the strings of %j stay strings, as typed and in a file', (lists, match, reject) => {
  const [typed, expected] = [`Headers\n${lists}`, { description: 'Headers', match, reject }];
  expect(readRegexProblem(typed)).toEqual(expected);
  expect(parseProblems('regex', typed).map(({ text }) => readRegexProblem(text))).toEqual([expected]);
});

test('a label may open each line of a list', () => {
  expect(readRegexProblem('Match: a\nReject: b\nMatch: c\nDescription: d')).toEqual({
    ...{ description: 'd', match: ['a', 'c'], reject: ['b'] },
  });
});

test('any description and strings are read back as they were written', () => {
  const unit = fc.constantFrom('Match:', 'accept:', 'Reject:', 'Description:', ...' \\"\n\r\t,a\u2028\ud800');
  const text = fc.string({ unit, maxLength: 5 });
  const readsBack = (words, strings, split) => {
    const description = `${words.replaceAll('\r', '')}.`.trim();
    const problem = { description, match: strings.slice(0, split), reject: strings.slice(split) };
    expect(readRegexProblem(writeRegexProblem(problem))).toEqual(problem);
  };
  fc.assert(fc.property(text, fc.uniqueArray(text), fc.nat(6), readsBack), { seed: 1, numRuns: 500 });
});

test('tests are listed as they were understood, with their lines', () => {
  const tests = `[1, 2] => 3
add(2, 2) // 4
function same(got, want) { if (got !== want) throw new Error() }
it("a", () => same(add(0, 0), 0))
console.log(add(1, 1) < 3)
for (const n of [1, 2]) expect(add(n, 0)).toBe(n)
if (add(3, 3) !== 6) throw new Error()`;
  expect(
    CODE_LAYOUT.listTests.tests(`add(a, b)\nTests:\n${tests}`).map(({ line, text }) => `${line} ${text}`),
  ).toEqual([
    '1 add(1, 2) => 3',
    '2 add(2, 2) => 4',
    '4 same(add(0, 0), 0)',
    '5 console.assert(add(1, 1) < 3)',
    '6 expect(add(n, 0)).toBe(n)',
    '7 if (add(3, 3) !== 6) throw',
  ]);
});
