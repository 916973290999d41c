// A reference that cannot grade is reported before any search, and never ends a comparison.
import { describe, expect, test } from 'vitest';
import { scriptedModel } from '../../tests/support/scripted-model.ts';
import { compare, InputError, parseProblems } from '../index.ts';

const TWICE = 'function twice(n)\ntwice(1) => 2';
const DIGITS = 'Digits\nMatch:\n1\nReject:\na';
const comparing = (task, problems, model) =>
  compare({ task, problems, model, arms: [{ method: 'direct' }], budgets: [{ steps: 10 }] });

describe.each([
  ['word', 'When?', '3:30 PM', /"3:30 PM" is not one number/],
  ['word', 'Which day?', 'Tuesday', /not one number/],
  ['word', 'How many?', '3 or 4', /not one number/],
  ['word', 'How many?', 'contains:42', /promptfoo/],
  ['word', 'How many?', '#NAME?', /spreadsheet error/],
  ['open', 'Where?', 'icontains:lisbon', /"icontains:lisbon" is a promptfoo check/],
  ['open', 'Where?', 'not-contains-any: Porto, Faro', /promptfoo/],
  ['open', 'Where?', 'similar(0.8):Lisbon', /promptfoo/],
  ['open', 'Where?', 'is-json', /promptfoo/],
  ['open', 'Where?', '#N/A', /spreadsheet error/],
  ['code', TWICE, 'twice(2) => 4\ntwise(3) => 6', /hidden tests.*line 2.*twise is not defined/],
  ['code', TWICE, 'assert twice(2) == 4', /hidden tests.*line 1/],
  ['code', TWICE, '// To do', /hidden tests.*no assertion/],
  ['regex', DIGITS, 'Match:\na', /"a" is listed both/],
])('%s: %j with the reference %j', (task, text, reference, cause) => {
  test('is refused with its row', () => {
    const column = { code: { hidden_tests: reference }, regex: { hidden_match: ['a'] } }[task] ?? {
      answer: reference,
    };
    const file = [{ problem: text }, { problem: text, ...column }]
      .map((row) => JSON.stringify(row))
      .join('\n');
    expect(() => parseProblems(task, file)).toThrow(InputError);
    expect(() => parseProblems(task, file)).toThrow(new RegExp(`^Row 2: .*${cause.source}`));
  });

  test('is refused before a comparison starts', async () => {
    const model = scriptedModel(() => '1');
    const comparison = comparing(task, [text, { text, reference }], model);
    await expect(comparison).rejects.toThrow(new RegExp(`^Problem 2: .*${cause.source}`));
    expect(model.requests).toEqual([]);
  });
});

test.each(['Python', 'python', 'Contains: nuts', 'eval(x)', 'note: none', '3:30 PM', '#fff'])(
  '%j is an answer to a question of your own',
  (answer) =>
    expect(parseProblems('open', JSON.stringify({ question: 'What?', answer }))[0].reference).toBe(answer),
);

test.each([
  ['word', 'question,anwser\nHow many?,4', /^Row 2: The field "anwser" .* "answer"/],
  ['word', 'question,Awnsers\nHow many?,4', /"Awnsers" .* "answer"/],
  ['word', '{"question": "Why?", "answer": 1}\n{"question": "How?", "answr": 1}', /^Row 2: .*"answr"/],
  ['open', 'question,__expected1\nWhere?,Lisbon', /"__expected1" .* "expected"/],
  ['code', 'signature,hiden_tests\nf(a),f(1) => 1', /"hiden_tests" .* "hidden test"/],
  ['regex', 'description,match,rejct\nDigits,1,a', /"rejct" .* "reject"/],
])('a misspelt column is refused: %s, %j', (task, file, message) => {
  expect(() => parseProblems(task, file)).toThrow(message);
});

test.each(['question,level,topic\nHow many?,1,2', 'question,answer,answer2\nHow many?,1,2'])(
  'the other columns of %j are only ignored',
  (file) => expect(parseProblems('word', file)).toHaveLength(1),
);

test('a hidden test that breaks only when it runs leaves its problem ungraded, with a note', async () => {
  const problems = ['twice(JSON.parse("{")) => 4', 'twice(2) => 4'].map((reference) => ({
    text: TWICE,
    reference,
  }));
  const { status, cells } = await comparing(
    'code',
    problems,
    scriptedModel(() => 'const twice = (n) => 2 * n'),
  );
  expect(status).toBe('finished');
  expect(cells[0]).toMatchObject({ runs: 2, ungraded: 1, solved: { value: 1 }, verifiedButWrong: 0 });
  expect(cells[0].notes.join()).toMatch(
    /Problem 1 could not be graded. In the hidden tests.*line 1.*SyntaxError/,
  );
});

test('so does a visible test, while a broken model still ends the comparison', async () => {
  const problems = [`${TWICE}\ntwice(JSON.parse("{")) => 4`, TWICE];
  const { status, cells } = await comparing(
    'code',
    problems,
    scriptedModel(() => 'const twice = (n) => 2 * n'),
  );
  expect(status).toBe('finished');
  expect(cells[0]).toMatchObject({ runs: 2, ungraded: 1, solved: { value: 1 } });
  expect(cells[0].notes.join()).toMatch(/Problem 1 could not be graded. The test on line 2.*SyntaxError/);
  const broken = scriptedModel(() => Promise.reject(new Error('out of memory')));
  expect(await comparing('code', problems, broken)).toMatchObject({
    status: 'failed',
    error: 'out of memory',
  });
});

test.each(['84 pears', '5 m2', '25%'])('%j is one number', (answer) => {
  expect(parseProblems('word', `question,answer\nHow much?,${answer}`)[0].reference).toBe(answer);
});
