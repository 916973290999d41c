import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareWithWritten } from './expected-rows.ts';
import { expecting, readSqlProblem } from './problem.ts';

const PROBLEM = 'Which?\nTables:\na,b\n1,2\nExpected rows:\nwrong';
const expectedFor = (result) => readSqlProblem(expecting(PROBLEM, result), []).expected;
const fits = (result, written) => compareWithWritten(result, written, { isOrdered: true, tables: [] }).isSame;

const AWKWARD = [
  '',
  ' ',
  'a',
  '2,5',
  '1.234',
  '7,169',
  'x;y',
  'x\ty',
  'one\ntwo',
  '"',
  '"a"',
  '=1',
  'Files: x',
  '\\Tables:',
];
const value = fc.oneof(
  fc.constantFrom(null, 1 / 3, 2.5, 1.234, -1e-7, 1e21, ...AWKWARD),
  fc.double({ noNaN: true, noDefaultInfinity: true }),
  fc.string(),
);
const anyResult = fc.integer({ min: 1, max: 3 }).chain((width) =>
  fc.record({
    columns: fc.constant(['a', 'sum(a, b)', ''].slice(0, width)),
    rows: fc.array(fc.array(value, { minLength: width, maxLength: width }), { maxLength: 4 }),
  }),
);

test('any result fits the rows that are expected of it, and no longer with one more row', () => {
  fc.assert(
    fc.property(anyResult, (result) => {
      const { columns, rows } = result;
      const written = expectedFor(result);
      expect(fits(result, written)).toBe(true);
      expect(fits({ columns, rows: [...rows, columns.map(() => 'further')] }, written)).toBe(false);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('expected rows are plain CSV, and too many are refused', () => {
  const rows = [
    ['Leeds, England', 1.5],
    [null, 2],
  ];
  expect(expectedFor({ columns: ['city', 'n'], rows })).toBe('"Leeds, England",1.5\nNULL,2');
  const many = { columns: ['n'], rows: Array.from({ length: 30_000 }, (_, at) => [at]) };
  expect(() => expecting(PROBLEM, many)).toThrow('too many to become the expected ones');
});
