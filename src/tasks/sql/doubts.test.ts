import { expect, test } from 'vitest';
import { sql } from './task.ts';

const TABLE = `Year,Dog,Weight,Rank,Lap,Born in,Won,Birthday,Shop,Address
2019,Rex,9 kg,#10,9:05,U.S.A.,2019-03-20,4 March,Market 1,12 Oak St
2020,Tom,31 kg,#2,10:30,"Talca, Chile",2020-05-14,9 April,Market 2,9 Elm St
2021,Ida,12 kg,#1,8:10,"Arica, Chile",2021-06-30,21 May,Market 3,30 Ash St`;

const worldOf = (question) => sql.createWorld(`${question}\nTables:\n${TABLE}`, {});
const check = (question, query) => worldOf(question).check({ answer: query });

test.each([
  [
    'Which dog is heaviest?',
    'SELECT Dog FROM data ORDER BY Weight DESC LIMIT 1',
    'use CAST(Weight AS REAL).',
  ],
  ['What is the top weight?', 'SELECT max(d.Weight) FROM data d', 'use CAST(Weight AS REAL).'],
  ['List those over 10 kg', 'SELECT Dog FROM data WHERE Weight > 10', 'use CAST(Weight AS REAL).'],
  ['Who came last?', 'SELECT Dog FROM data ORDER BY Rank DESC LIMIT 1', "CAST(LTRIM(Rank, '#') AS REAL)"],
  ['Whose day is first?', 'SELECT Dog FROM data ORDER BY Birthday LIMIT 1', 'not in the order of time'],
  [
    'Who won after Rex?',
    "SELECT Dog FROM data WHERE Dog = 'Rex' AND rowid > 1",
    'could only give back the Dog',
  ],
  ['Who is from Chile?', `SELECT Dog FROM data WHERE "Born in" = 'Arica, Chile'`, `"Born in" LIKE '%chile%'`],
  ['Who won last?', 'SELECT Dog, Year FROM data ORDER BY Year DESC LIMIT 1', 'asks only for Dog,'],
  ['What year did Tom win?', "SELECT Dog, Year FROM data WHERE Dog = 'Tom'", 'asks only for Year,'],
  ['Which dog won first?', 'SELECT min(Year) FROM data', 'asks only for Dog,'],
  [
    'Who won earlier, Rex or Tom?',
    "SELECT min(Year) FROM data WHERE Dog IN ('Rex', 'Tom')",
    'asks only for Dog,',
  ],
  ['When did Rex or Tom win?', "SELECT Year FROM data WHERE Dog = 'Rex' AND Dog = 'Tom'", 'Use IN'],
])('%s %s is doubted', async (question, query, feedback) => {
  const checked = await check(question, query);
  expect(checked).toMatchObject({ status: 'unknown', feedback: expect.stringContaining(feedback) });
  expect(checked.score).toBeLessThan(0.5);
});

test.each([
  ['Which dog is heaviest?', 'SELECT Dog FROM data ORDER BY CAST(Weight AS REAL) DESC LIMIT 1'],
  ['Who came last?', "SELECT Dog FROM data ORDER BY CAST(LTRIM(Rank, '#') AS REAL) DESC LIMIT 1"],
  ['Which dog comes first by name?', 'SELECT Dog FROM data ORDER BY Dog LIMIT 1'],
  ['Which year is the latest?', 'SELECT max(Year) FROM data'],
  ['Who won in 2020, and from where?', 'SELECT Dog, "Born in" FROM data WHERE Year = 2020'],
  ['What is the origin of the winner of 2020?', 'SELECT Dog, "Born in" FROM data WHERE Year = 2020'],
  ['Who won in 2021?', 'SELECT Dog, "Born in" FROM data ORDER BY Year DESC LIMIT 1'],
  ['Which dog won in 2020? Include the year.', 'SELECT Dog, Year FROM data WHERE Year = 2020'],
  ['What is the year of the dog who is called Tom?', "SELECT Dog, Year FROM data WHERE Dog = 'Tom'"],
  ['Count wins later than 2018 of Rex or Tom', "SELECT count(*) FROM data WHERE Dog IN ('Rex', 'Tom')"],
  ['List the shops', 'SELECT Shop FROM data ORDER BY Shop'],
  ['List the addresses', 'SELECT Address FROM data ORDER BY Address'],
  ['List the weights', 'SELECT CAST(Weight AS REAL) AS Weight FROM data ORDER BY Weight'],
  ['List the dogs', 'SELECT Dog FROM data ORDER BY Weight + 0'],
  ['Who is at the second market?', "SELECT Dog FROM data WHERE Shop = 'Market 2'"],
  [
    'Which year was it?',
    'WITH m AS (SELECT max(rowid) r FROM data) SELECT Year AS y FROM data, m WHERE data.rowid = r',
  ],
  ['Which dogs won after 2019?', 'SELECT Dog, Year FROM data WHERE Year > 2019'],
  ['How many wins have Rex or Tom?', "SELECT count(*) FROM data WHERE Dog = 'Rex' OR Dog = 'Tom'"],
])('%s %s is not', async (question, query) => {
  const checked = await check(question, query);
  expect(checked.score).toBe(1);
  expect(checked.feedback).toBeUndefined();
});

test.each([
  ['How many were born in Oslo?', `SELECT count(*) FROM data WHERE "Born in" = 'Oslo'`],
  ['How many more wins has Rex than Tom?', "SELECT sum(Dog = 'Rex') - sum(Dog = 'Tom') FROM data"],
  ['Who won after 2030?', 'SELECT Dog FROM data WHERE Year > 2030'],
  ['Who won in May 2019?', "SELECT Dog FROM data WHERE Won LIKE '2019-05%'"],
  ['When did Tom from Arica win?', `SELECT Year FROM data WHERE Dog = 'Tom' AND "Born in" = 'Arica, Chile'`],
])('%s may have the answer "none", and is not revised', async (question, query) => {
  const checked = await check(question, query);
  expect(checked.score).toBe(0.5);
  expect(checked.feedback).toBeUndefined();
});

test('a cast is not advised where it would lose part of the cell', async () => {
  expect((await check('Who?', 'SELECT Dog FROM data ORDER BY Lap LIMIT 1')).feedback).toBeUndefined();
});

test.each(['u.s.a', 'USA'])('%s finds a cell with dots', (name) => {
  expect(worldOf(`Who was born in the ${name}?`).statement).toContain(`"Born in" = 'U.S.A.'`);
});

const ORDERS = 'name,amount,total\nAda,80,125\nAda,45,125\nChen,120,120';
const checkOrders = (question, query) =>
  sql.createWorld(`${question}\nTables:\n${ORDERS}`, {}).check({ answer: query });

test.each([
  ['Name the customers whose orders total over 100.', 'HAVING SUM'],
  ['Who spent more than $100 in total?', 'HAVING SUM'],
  ['Name those whose orders average at least 100.', 'HAVING AVG'],
])('%s is not answered by single rows', async (question, feedback) => {
  expect(await checkOrders(question, 'SELECT name FROM data WHERE amount > 100')).toMatchObject({
    score: 0.1,
    feedback: expect.stringContaining(feedback),
  });
});

test('a string or a comment that says "total" adds nothing up', async () => {
  const query = "SELECT name FROM data /* the sum */ WHERE amount > 100 AND name != 'total'";
  const { feedback } = await checkOrders('Who spent more than $100 in total?', query);
  expect(feedback).toContain('HAVING SUM');
});

test.each([
  ['Who spent over 100 in total?', 'SELECT name FROM data GROUP BY name HAVING sum(amount) > 100'],
  ['Who spent over 100 in total?', 'SELECT DISTINCT name FROM data WHERE total > 100'],
  ['Who has an order with a total over 100?', 'SELECT name FROM data WHERE amount > 100'],
])('%s %s bounds what it should', async (question, query) => {
  expect((await checkOrders(question, query)).feedback).toBeUndefined();
});
