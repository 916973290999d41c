import { describe, expect, test } from 'vitest';
import { parseProblems, wholeAnswerTask } from '../index.ts';
import { readCodeProblem } from '../tasks/code/problem.ts';
import { readRegexProblem } from '../tasks/regex/problem.ts';

const one = (task, row) => parseProblems(task, typeof row === 'string' ? row : JSON.stringify(row))[0];

describe('word', () => {
  test.each([
    ['3 * 400 = <<3*400=1200>>1200\n#### 1,200', '1,200'],
    ['1,200', '1,200'],
    ['1\u00a0234,5', '1234.5'],
    ['1.207E+03', '1207'],
    ['１２.0', '12'],
    ['$18 a tin', '$18 a tin'],
    [0, '0'],
    ['n/a', undefined],
  ])('the answer %j is the reference %j', (answer, reference) => {
    expect(one('word', { question: 'How many?', answer })).toEqual({ text: 'How many?', reference });
  });

  test.each([
    ['question;answer\nHow many?;1,200', /two ways. Write 1200 or 1.2000/],
    ['question,answer\nHow many?,"2,5"', /two ways. Write 2.5 or 2, 5/],
    ['question,answer\nHow many?,1.23457E+11', /may have rounded/],
    ['question,answer\nHow many?,(3)', /may be negative. Write -3 or 3/],
    ['question,answer\nHow many?,3-', /may be negative/],
    ['question,answer\nHow many?,#REF!', /spreadsheet error/],
    ['question,solution\nHow many?,"2 + 2 = 4\nSo 4."', /holds working/],
  ])('%j is refused', (file, message) => expect(() => one('word', file)).toThrow(message));

  test('facts kept apart from the question join it, and an answer wins over a solution', () => {
    expect(
      one('word', { ID: 7, Body: 'Bo has 2.', Question: 'How many?', Solution: '1+1', Answer: 2 }),
    ).toEqual({
      id: '7',
      text: 'Bo has 2.\nHow many?',
      reference: '2',
    });
  });
});

describe('code', () => {
  const [shown, hidden] = ['console.assert(twice(1) === 2)', 'console.assert(twice(7) === 14)'];
  const prompt = 'const one = () => 1\n\n/* Double it. */\nconst twice = (n) => {\n';

  test('a HumanEval row shows its example tests, holds back the rest, and drops the solution', () => {
    const row = { task_id: 'JS/1', prompt, declaration: 'const twice = (n) => {', test: hidden };
    const item = one('code', { ...row, canonical_solution: 'return n * 2 }', example_test: shown });
    expect(item).toMatchObject({ id: 'JS/1', reference: hidden });
    expect(readCodeProblem(item.text)).toMatchObject({
      description: 'Double it.',
      helpers: 'const one = () => 1',
      name: 'twice',
      tests: shown,
    });
    expect(JSON.stringify(item)).not.toContain('n * 2');
    expect(one('code', { ...row, example_test: '' }).text).not.toContain('14');
  });

  test('a lone tests column is visible, as source or as a list', () => {
    const row = { description: 'Double it.', signature: 'function twice(n)' };
    for (const tests of [`${shown}\n${hidden}`, [shown, hidden], JSON.stringify([shown, hidden])]) {
      const { text, reference } = one('code', { ...row, tests });
      expect([readCodeProblem(text).tests, reference]).toEqual([`${shown}\n${hidden}`, undefined]);
    }
    expect(one('code', { ...row, tests: shown, 'Hidden tests': hidden }).reference).toBe(hidden);
  });

  test('a row with no signature is named', () => {
    expect(() => one('code', 'description,tests\nDouble it.,twice(1) => 2')).toThrow(/^Row 2: .*signature/);
  });
});

describe('regex', () => {
  const expected = { description: 'Digits', match: ['1', ' 2'], reject: ['a,b', ''] };

  test.each([
    JSON.stringify({ ...expected, target: 'SECRET' }),
    'Description,Positive examples,Should not match\nDigits,"[""1"", "" 2""]","a,b\n"""""',
    'description,match_1,match_2,reject\nDigits,1, 2,"[""a,b"", """"]"',
    'Digits\nMatch:\n1\n" 2"\nReject:\na,b\n""',
  ])('reads %j', (file) => {
    const items = parseProblems('regex', file);
    expect(items.map(({ text }) => readRegexProblem(text))).toEqual([expected]);
    expect(JSON.stringify(items)).not.toMatch(/SECRET|reference/);
  });

  test('held-back examples are the reference alone', () => {
    const { text, reference } = one('regex', { ...expected, hidden_match: ['77'], hiddenReject: ['x'] });
    expect(readRegexProblem(text)).toEqual(expected);
    expect(readRegexProblem(reference)).toEqual({ description: '', match: ['77'], reject: ['x'] });
  });

  test.each([
    ['description,match\nDigits,"1, 2"', /^Row 2: The field "match" .*one string or several/],
    [`description,match\nDigits,"['1', '2']"`, /^Row 2: The field "match" is not a valid JSON list/],
    ['{"description": "Prices", "match": [1.50]}', /list of strings/],
    ['description,match,reject\nDigits,1,1', /^Row 2: "1" is listed both/],
    ['Digits\nMatch: 1\nLetters\nMatch: a', /^Row 4: .*second time/],
    ['Digits\t1\ta\nLetters\ta\t1', /no header/],
  ])('%j is refused', (file, message) => expect(() => one('regex', file)).toThrow(message));
});

test('an outside task is read by its fields', () => {
  const field = (name, label, kind) => ({ name, label, kind, help: '' });
  const task = wholeAnswerTask({
    ...{ id: 'rhyme', label: '', instructions: '', examples: [], check: () => ({ status: 'unknown' }) },
    fields: [field('topic', 'Topic', 'text'), field('avoid', 'Banned words', 'strings')],
  });
  expect(one(task, 'Banned Words;Topic;Expected\n"cat\nhat";Pets;dog')).toEqual({
    text: 'Pets\n\nBanned words:\ncat\nhat',
    reference: 'dog',
  });
});

test('rows are read under the task options given', () => {
  const taskOptions = { count: 3, target: 10 };
  expect(parseProblems('game24', 'puzzle,target\n1 2 5,10', { taskOptions })).toEqual([{ text: '1 2 5' }]);
});
