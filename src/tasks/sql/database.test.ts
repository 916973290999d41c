import initSqlJs from 'sql.js';
import { expect, test } from 'vitest';
import { sql, sqlTask } from './task.ts';

const query = (text, options) => sql.tables.query('Tables:\nn,word\n1,one\n2,two', text, options);
const ENDLESS = 'WITH RECURSIVE c(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM c)';

test.each([
  ['DELETE FROM data', 'The data can only be read'],
  ['PRAGMA query_only = OFF', 'The data can only be read'],
  ["/* SELECT */ ATTACH 'other.db' AS other", 'The data can only be read'],
  ['--\rSELECT\nPRAGMA query_only = OFF', 'The data can only be read'],
  ['SELECT 1; DROP TABLE data', 'Write one statement only.'],
  ['WITH x AS (SELECT 1) DELETE FROM data', 'attempt to write a readonly database'],
  ['SELECT "wrod" FROM data', 'no such column: wrod'],
  [`${ENDLESS} SELECT x FROM c`, 'more than 10 rows', { rows: 10 }],
  [`${ENDLESS} SELECT max(x) FROM c`, 'It ran for more than 0.05 s.', { seconds: 0.05 }],
  ['SELECT length(randomblob(300000000))', 'It needed more than 256 MB of memory.'],
])('%s fails, and leaves the data as it was', async (text, error, options = {}) => {
  expect(await query(text, options)).toEqual({ error: expect.stringContaining(error) });
  expect(await query('SELECT sum("n") FROM data WHERE word IN ("one", "two"); -- both')).toEqual({
    columns: ['sum("n")'],
    rows: [[3]],
  });
});

test('values that JSON cannot hold come as text', async () => {
  const { rows } = await query("SELECT 9007199254740993, 1e999, x'00ff', NULL");
  expect(rows).toEqual([['9007199254740993', 'Infinity', "x'00ff'", null]]);
});

test('queries on different data may be asked at once', async () => {
  const sums = [1, 2, 3].map((n) => sql.tables.query(`Tables:\nn\n${n}`, 'SELECT n FROM data'));
  expect((await Promise.all(sums)).map(({ rows }) => rows[0][0])).toEqual([1, 2, 3]);
});

test('100,000 rows are queried, and a cell far down is shown for the question', async () => {
  const lines = Array.from(
    { length: 100_000 },
    (_, at) => `${at + 1},${at === 99_000 ? 'Zanzibar' : 'Oslo'}`,
  );
  const task = await sqlTask([{ name: 'trips.csv', content: `id,city\n${lines.join('\n')}` }]);
  expect(task.tables.describe('')).toMatchObject([{ name: 'trips', rowCount: 100_000, rows: { length: 5 } }]);
  expect((await task.tables.query('', 'SELECT sum(id) FROM trips')).rows).toEqual([[5_000_050_000]]);
  expect(task.createWorld('Who went to zanzibar?', {}).statement).toContain("city = 'Zanzibar'");
});

async function sqliteFile(script) {
  const database = new (await initSqlJs()).Database();
  return database.run(script).export();
}

test('a SQLite file keeps its keys and views, and joins with CSV', async () => {
  const content = await sqliteFile(`
    CREATE TABLE customers (id INTEGER PRIMARY KEY, name varchar(20));
    CREATE TABLE "order" (customer INT REFERENCES customers(id), amount REAL);
    CREATE VIEW big AS SELECT * FROM "order" WHERE amount > 10;
    CREATE VIEW broken AS SELECT * FROM gone;
    INSERT INTO customers VALUES (1, 'Ada'), (2, 'Bo');
    INSERT INTO "order" VALUES (1, 5), (2, 50)`);
  // These bytes mark a file whose program keeps a write-ahead log.
  content.fill(2, 18, 20);
  const task = await sqlTask([
    { name: 'shop.db', content },
    { name: 'cities.csv', content: 'name,city\nBo,Oslo' },
  ]);
  const tables = task.tables.describe('');
  expect(tables.map(({ name, rowCount }) => [name, rowCount])).toEqual([
    ['customers', 2],
    ['order', 2],
    ['big', 1],
    ['cities', 1],
  ]);
  expect(tables[0].notes).toEqual([expect.stringContaining('"broken" was left out')]);
  expect(task.createWorld('Who?', {}).statement).toContain(
    '"order" ( -- 2 rows\ncustomer INT REFERENCES customers(id), -- 1, 2',
  );
  const joined = 'SELECT city FROM big JOIN customers ON id = customer JOIN cities USING (name)';
  expect((await task.tables.query('', joined)).rows).toEqual([['Oslo']]);
});

test('of a large schema, the model sees the tables that the question names', async () => {
  const script = Array.from(
    { length: 60 },
    (_, at) => `CREATE TABLE log${at} (first_column, second_column, third_column);`,
  );
  const task = await sqlTask([
    { name: 'a.db', content: await sqliteFile(`${script.join('')} CREATE TABLE invoices (due)`) },
  ]);
  const { statement } = task.createWorld('How many invoices are due?', {});
  expect(statement).toMatch(/^CREATE TABLE invoices/);
  expect(statement.length).toBeLessThan(3200);
});

test.each([
  [
    Buffer.from(`SQLite format 3\0${'junk'.repeat(300)}`),
    '"a.csv": Reading it failed: file is not a database',
  ],
  [Buffer.from('name\nZoë', 'latin1'), 'not UTF-8'],
  [Buffer.from('name\nZoe', 'utf16le'), 'UTF-16'],
  [Buffer.from('PK\u0003\u0004'), 'workbook'],
  ['[{"name": "Ada"}]', 'This is JSON.'],
  [new Uint8Array(50_000_001), 'at most 50 MB'],
  [undefined, 'A file is { name, content }'],
])('bad file %# is refused', async (content, message) => {
  await expect(sqlTask([{ name: 'a.csv', content }])).rejects.toThrow(message);
});
