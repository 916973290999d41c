import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { InputError } from '../../errors.ts';
import { readCsv } from './csv.ts';

const namesOf = ({ columns }) => columns.map(({ name }) => name);

test.each([
  ['commas', 'Name,Sum\nAda,"1,234.5"\nBo,7'],
  ['a byte-order mark and CRLF', '\uFEFFName,Sum\r\nAda,1234.5\r\nBo,7\r\n'],
  ['semicolons', 'Name;Sum\nAda;1.234,5\nBo;7'],
  ['tabs', 'Name\tSum\nAda\t1 234,50\nBo\t7'],
  ['a declared separator', 'sep=;\nName;Sum\nAda;1234,5\nBo;7'],
  ['a title', 'Sales\n\nName,Sum\nAda,1234.5\nBo,7'],
  ['a title with a comma', 'Sales, by name\n\nName,Sum\nAda,1234.5\nBo,7'],
  ['a padded title', 'Sales;;\n;;\nName;Sum;\nAda;1234,5;\nBo;7;'],
  ['empty rows and columns', ',,\n,Name,Sum\n,Ada,1234.5\n,,\n\n, Bo , 7\n'],
  ['a fence', '```csv\nName,Sum\nAda,1234.5\nBo,7\n```'],
  ['a row of units with a dash', 'Name,Sum\n-,$\nAda,1234.5\nBo,7'],
  ['a row of units', 'Name,Sum\n,(kg)\nAda,1234.5\nBo,7'],
  ['a repeated header', 'Name,Sum\nAda,1234.5\nName,Sum\nBo,7'],
  ['Markdown with a short rule', 'Name|Sum\n--|-:\nAda|1234.5\nBo|7'],
  ['Markdown', '| Name | Sum |\n| --- | ---: |\n| Ada | 1,234.5 |\n| Bo | 7 |'],
])('a table with %s', (_, text) => {
  const table = readCsv('t', text);
  expect(namesOf(table)).toEqual(['Name', 'Sum']);
  expect(table.rows).toEqual([
    ['Ada', 1234.5],
    ['Bo', 7],
  ]);
});

test.each([
  [['7,169', '950', '', 'n/a'], 'INTEGER', [7169, 950, null, null]],
  [['1,23,456', '−3', '+13', '1.'], 'INTEGER', [123456, -3, 13, 1]],
  [['$1,200.50', '($30)', '-$4', '$-5'], 'REAL', [1200.5, -30, -4, -5]],
  [['20.25-', '１２．５'], 'REAL', [-20.25, 12.5]],
  [['12.5%', '7 %'], 'REAL', [12.5, 7]],
  [['1,5', '1.234'], 'REAL', [1.5, 1234]],
  [['.500', '1.5E+3'], 'REAL', [0.5, 1500]],
  [['1', '2', 'DNF'], 'NUMERIC', [1, 2, 'DNF']],
  [['1999', '2001', '2005–'], 'NUMERIC', [1999, 2001, '2005–']],
  [['Run\n```sh\nls\n```\nnow'], 'TEXT', ['Run\n```sh\nls\n```\nnow']],
  [['01234', '90210', '10001'], 'TEXT', ['01234', '90210', '10001']],
  [['12345678901234567', '1'], 'TEXT', ['12345678901234567', '1']],
  [['+4930123456', '+15551234567'], 'TEXT', ['+4930123456', '+15551234567']],
  [['$5', '€5'], 'TEXT', ['$5', '€5']],
  [['NA', 'Peru', '-'], 'TEXT', ['NA', 'Peru', '-']],
  [
    ['4 March 2024', 'Sept 1, 2023', '31.12.2022', '–'],
    'DATE',
    ['2024-03-04', '2023-09-01', '2022-12-31', null],
  ],
  [['01/02/2024', '13/02/2024'], 'DATE', ['2024-02-01', '2024-02-13']],
  [['1/2/2024 12:05 AM', '2/13/2024 1:30:10 PM'], 'DATE', ['2024-01-02 00:05', '2024-02-13 13:30:10']],
  [['01/02/2024', '03/04/2024'], 'TEXT', ['01/02/2024', '03/04/2024']],
  [['2023-02-30'], 'TEXT', ['2023-02-30']],
])('the cells %j are %s', (cells, type, values) => {
  const { columns, rows } = readCsv('t', Papa.unparse([['id', 'x'], ...cells.map((cell, at) => [at, cell])]));
  expect([columns[1].type, rows.map((row) => row[1])]).toEqual([type, values]);
});

test('a number that can be read in two ways follows its file, and is noted', () => {
  expect(readCsv('t', 'a;b\n1.234;x')).toMatchObject({
    rows: [[1234, 'x']],
    notes: ['In "a", 1.234 was read as 1234.'],
  });
  expect(readCsv('t', 'a;b\n1.234;2.5').rows).toEqual([[1.234, 2.5]]);
  expect(readCsv('t', 'a,b\n1.234,x').rows).toEqual([[1.234, 'x']]);
  expect(readCsv('t', 'a\n7,169').rows).toEqual([[7169]]);
});

test('empty and repeated headers get names that no other column has', () => {
  const table = readCsv('t', ',Score,score,Score_2,"Two\nlines"\n1,2,3,4,5');
  expect(namesOf(table)).toEqual(['column_1', 'Score', 'score_3', 'Score_2', 'Two lines']);
  expect(namesOf(readCsv('t', 'Jan\tFeb\nAda\t1\t2'))).toEqual(['column_1', 'Jan', 'Feb']);
});

test.each([
  ['Report\nName,Year,Sum\nAda,2020,1', 'Row 1, "Report", was left out'],
  ['a,b,c\n1,2,3\n\nSource: the survey', 'Row 4, "Source: the survey", was left out'],
  ['Name,Sum\nAda,1\nTotal,1', 'The last row holds totals'],
  ['When,n\n1/2/24,1', '"When" stays text, because 1/2/24 could be several dates'],
  ['When\n13/02/2024\n1 May 2024\nsoon', '"When" stays text, because "soon" is no date'],
  ['Due date\n45365', '45365 was read as 2024-03-14'],
  ['a,b\nx,"1,2"', '1,2 was read as 1.2'],
  ['Ada,1\nBo,2', 'Row 1 was taken as the header'],
])('%j gets a note', (text, note) => {
  expect(readCsv('t', text).notes).toEqual([expect.stringContaining(note)]);
});

test.each([
  ['\n,,\n', 'The table is empty.'],
  ['a,b\n1,"x\n2,y', 'Row 2: A quoted cell is not closed'],
  [`${'a,'.repeat(256)}a`, 'at most 256 columns'],
  [`${'a,'.repeat(249)}a\n${'1\n'.repeat(20_001)}`, 'at most 5,000,000 cells'],
])('bad table %# is refused', (text, message) => {
  expect(() => readCsv('t', text)).toThrow(message);
});

test('any text gives a table with distinct names and whole rows, or an InputError', () => {
  const texts = fc.string({ unit: fc.constantFrom(...'aA1.,;\t|"\n\n -_2'), maxLength: 40, size: 'max' });
  const holds = (text) => {
    let table;
    try {
      table = readCsv('t', text);
    } catch (error) {
      return error instanceof InputError;
    }
    const { size } = new Set(namesOf(table).map((name) => name.toLowerCase()));
    return size > 0 && size === table.columns.length && table.rows.every(({ length }) => length === size);
  };
  fc.assert(fc.property(texts, holds), { seed: 1, numRuns: 500 });
});
