import { expect, test } from 'vitest';
import { QUERY_STOP, readQuery } from './reply.ts';

test.each([
  ['SELECT a FROM t;', 'SELECT a FROM t'],
  ['select a\nfrom t\n\nwhere b;\nThis finds a.', 'select a\nfrom t\n\nwhere b'],
  ['SELECT a FROM t\n\nThis query finds it.', 'SELECT a FROM t'],
  ["Here it is:\n```sql\n-- It's easy\nSELECT ';' FROM t; -- done\n```\nIt works.", "SELECT ';' FROM t"],
  ['```sql\nCREATE TABLE t (a);\n```\n```sql\nSELECT a FROM t\n```', 'SELECT a FROM t'],
  ['```sql SELECT a FROM t```', 'SELECT a FROM t'],
  ['```sql\nSELECT a\nFROM t', 'SELECT a\nFROM t'],
  ['You can use `SELECT a FROM t` for that.', 'SELECT a FROM t'],
  ['SQL: SELECT `a b` FROM t', 'SELECT `a b` FROM t'],
  [
    'With this table, do so:\nWITH x(n) AS (SELECT 1) SELECT n FROM x;',
    'WITH x(n) AS (SELECT 1) SELECT n FROM x',
  ],
  ['WITH\n  x AS (\n  SELECT 1)\nSELECT * FROM x;', 'WITH\n  x AS (\n  SELECT 1)\nSELECT * FROM x'],
  ['WITH "a b" AS (SELECT 1) SELECT * FROM "a b"', 'WITH "a b" AS (SELECT 1) SELECT * FROM "a b"'],
  ['Select the rows like this:\nSELECT a FROM t;', 'SELECT a FROM t'],
  ['SELECT 1; DROP TABLE t;', 'SELECT 1; DROP TABLE t;'],
  ['```sql\nDELETE FROM t\n```', 'DELETE FROM t'],
  ['I would select the largest.', undefined],
])('the query in %j', (reply, query) => {
  expect(readQuery(reply)).toBe(query);
});

test.each([
  ['SELECT a FROM t;\n', true],
  ['```sql\nSELECT a FROM t\n```\n', true],
  ['```sql\nSELECT a FROM t\n', false],
  ["SELECT a FROM t WHERE b = ';\n", false],
  ['```sql\nCREATE TABLE t (a);\n```\n', false],
])('whether %j is whole', (lines, isWhole) => {
  expect(QUERY_STOP.isWhole(lines)).toBe(isWhole);
});
