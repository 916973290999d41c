import { expect, test } from 'vitest';
import { exportTable } from './export-table.ts';

const table = {
  columns: ['=name', 'n'],
  rows: [
    [' =1+1', -3],
    ['a\t@b', null],
  ],
};

test('no header or cell can become a formula, and numbers stay numbers', () => {
  expect(exportTable(table, 'csv')).toBe(`\uFEFF"'=name","n"\r\n"' =1+1",-3\r\n"a\t@b",\r\n`);
  expect(exportTable(table, 'tsv')).toBe(`'=name\tn\n' =1+1\t-3\n"a\t@b"\t`);
});
