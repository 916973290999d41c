import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkAnswer } from '../../../check.ts';
import { parseProblems } from '../../../problems/parse.ts';
import { joinFields } from '../../fields.ts';
import { REGEX_LAYOUT } from '../layout.ts';
import { readRegexProblem, REGEX_FIELDS, writeRegexProblem } from '../problem.ts';

const listed = (field, tests) =>
  REGEX_LAYOUT.listTests[field](joinFields(REGEX_FIELDS, { [field]: tests })).map(({ text }) => text);

describe('a test', () => {
  test.each([
    ['5 ERROR disk full => n: 5, message: disk full', '"5 ERROR disk full" => n: "5", message: "disk full"'],
    ['5 a, b => n=5, rest=a, b', '"5 a, b" => n: "5", rest: "a, b"'],
    ['5 a => {"n": 5, "word": "a", "more": null}', '"5 a" => n: "5", word: "a", more: ""'],
    [`5 a => { n: '5', word: "a" }`, '"5 a" => n: "5", word: "a"'],
    ['5 a => ["5", "a"]', '"5 a" => 1: "5", 2: "a"'],
    [`5 a => ('5', 'a', None)`, '"5 a" => 1: "5", 2: "a", 3: ""'],
    ['5 a -> 5, a', '"5 a" => 1: "5", 2: "a"'],
    ['5 a => $2: a, 1: 5', '"5 a" => 1: "5", 2: "a"'],
    ['at 12:30 => 12:30', '"at 12:30" => 1: "12:30"'],
    ['x [a] => [a]', '"x [a]" => 1: "[a]"'],
    ['id: 5 => id: 5', '"id: 5" => id: "5"'],
    ['"a => b " => left: a, right: "b "', '"a => b " => left: "a", right: "b "'],
    ['"a","b" => first: a', '"\\"a\\",\\"b\\"" => first: "a"'],
    ['p->x => field: x', '"p->x" => field: "x"'],
    ['Match: a => größe: a', '"Match: a" => größe: "a"'],
    ['x => No match', '"x" => no match'],
  ])('%s is understood as %s', (typed, understood) => {
    expect(listed('groups', typed)).toEqual([understood]);
  });

  test('that leaves a group out wants nothing in it', () => {
    expect(listed('groups', '1 => n: 1\n2-b => n: 2, pre: b')[0]).toBe('"1" => n: "1", pre: ""');
  });

  test('of a replacement may give nothing, spaces or an arrow', () => {
    expect(listed('replacements', 'a =>\nb => " b"\n"c" => c => d')).toEqual([
      '"a" => ""',
      '"b" => " b"',
      '"c" => "c => d"',
    ]);
  });

  test.each([
    ['2024 year: 2024', 'needs "=>"'],
    ['a => b => x: a', 'several arrows'],
    ['=> x: ""', 'no line before the arrow'],
    ['a =>', 'Say what its groups hold'],
    ['a: 1, b: 2 => a: 1, b: 2', '"1, b: 2" may be one value or two'],
    ['1,234 USD => 1,234, USD', '"1,234" may be one value or two'],
    ['see http://x.org => http://x.org', 'a value, or a name and its value'],
    ['2024-01 => year: 2025', 'cannot hold "2025"'],
    ['a b => x: "a", first name: b', 'needs the name of its group'],
    ['a b => {"user-id": "a"}', 'not "user-id"'],
    ['1.10 => {"v": 1.10}', 'in double quotes'],
    ['a b => x: a, x: b', 'the group x twice'],
    ['a => x: a\nb => b', 'Name them all'],
    ['ab => x: a\nab => x: b', 'listed twice'],
    ['a => x: a\na => no match', 'both to match and to reject'],
    [`a => ${'a, '.repeat(60)}`, 'at most 50 groups'],
  ])('is refused where it is unclear or cannot pass (%#)', (typed, message) => {
    expect(() => listed('groups', typed)).toThrow(message);
  });

  test('that only seems to take quotes off is refused', async () => {
    const answer = `text.replace(/"/g, "")`;
    await expect(async () => checkAnswer('regex', 'Replace: "a" => a', answer)).rejects.toThrow(
      'No test changes',
    );
    expect(await checkAnswer('regex', String.raw`Replace: "\"a\"" => a`, answer)).toEqual({ correct: true });
  });

  test('of both kinds is refused', () => {
    expect(() => readRegexProblem('Groups: a => x: a\nReplace: a => b')).toThrow(
      'either groups or replacements',
    );
  });

  test('keeps any text as it is', () => {
    const awkward = fc
      .array(
        fc.constantFrom(
          ...'a1 ,"\'\\\n{}[]()-=',
          '=>',
          ' -> ',
          ', x: ',
          'Match:',
          'Replace: ',
          'no match',
          'null',
        ),
        { maxLength: 4 },
      )
      .map((parts) => parts.join(''));
    fc.assert(
      fc.property(
        awkward,
        awkward,
        awkward,
        fc.constantFrom(['x', 'y'], ['1', '2']),
        (a, between, b, names) => {
          const line = a + between + b;
          const groups = new Map([
            [names[0], a],
            [names[1], b],
          ]);
          for (const extraction of [
            { kind: 'groups', names, tests: new Map([[line, groups]]) },
            {
              kind: 'replacements',
              tests: new Map([
                ['z', 'z'],
                [line, between],
              ]),
            },
          ])
            expect(readRegexProblem(writeRegexProblem({ extraction })).extraction).toEqual(extraction);
        },
      ),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe('a label', () => {
  test.each([
    'Swap.\nReplace: a b => b a',
    'Swap.\nreplacements:\n\na b => b a',
    'Swap.\nReject: x\nReplace: a b => b a',
    'Swap.\nReject:\nx\nReplace:\na b => b a',
    'Swap.\nReject:\nx\n\nReplace: a b => b a',
  ])('opens its tests in %j', (text) => {
    expect([...readRegexProblem(text).extraction.tests]).toEqual([['a b', 'b a']]);
  });

  test.each([
    'A date.\n\nGroups:\n- year\n- month\n\nMatch:\n2024-01',
    'Headers.\nReplace: nothing.\n\nMatch:\nGroups: admin\nReplace: a => b\nExtract:\n\\Groups: x\n\nReject:\nCaptures:',
  ])('is only text in %j, whose spelling stays', (text) => {
    const problem = readRegexProblem(text);
    expect(problem.extraction).toBeUndefined();
    expect(writeRegexProblem(problem)).toBe(text);
  });
});

describe('a problem file', () => {
  const parse = (row) => parseProblems('regex', JSON.stringify([row]))[0];
  const TYPED = 'Expected groups:\n5 kg => n: 5';

  test.each([
    [['5 kg => n: 5']],
    ['5 kg => n: 5'],
    [[['5 kg', { n: '5' }]]],
    [[{ line: '5 kg', groups: { n: '5' } }]],
    [{ '5 kg': { n: 5 } }],
  ])('holds groups as %j', (groups) => {
    expect(writeRegexProblem(readRegexProblem(parse({ description: 'Kilos.', groups }).text))).toBe(
      `Kilos.\n\n${TYPED}`,
    );
  });

  test.each([
    { groups: [{ line: '5 kg', groups: { n: '5' } }] },
    { description: 'Kilos.', captures: [{ text: '5 kg', expected: { n: '5' } }] },
    { reject: ['5'], expected_groups: [{ input: '5 kg', output: { n: '5' } }] },
    { replace: [{ input: 'a1', output: 'a' }], hidden_replacements: [{ input: 'b2', output: 'b' }] },
  ])('may be the lone problem %j', (row) => {
    expect(parseProblems('regex', JSON.stringify(row)).map(({ text }) => text)).toEqual([parse(row).text]);
  });

  test('may call its list of problems groups', () => {
    const set = { description: 'Two.', groups: [{ text: 'Digits.' }, { text: 'Letters.' }] };
    expect(parseProblems('regex', JSON.stringify(set)).map(({ text }) => text)).toEqual([
      'Digits.',
      'Letters.',
    ]);
  });

  test('holds them in a table, or in plain text', () => {
    for (const file of ['groups,id\n5 kg => n: 5,a', TYPED])
      expect(parseProblems('regex', file).map(({ text }) => text)).toEqual([TYPED]);
  });

  test('may use the same names for something else', () => {
    expect(parse({ description: 'Digits.', group: 'easy', replacement: '$1' }).text).toBe('Digits.');
  });

  test('names the row of a faulty test', () => {
    expect(() => parseProblems('regex', 'description,expected_groups\nA.,a => a\nB.,b')).toThrow(
      /Row 3.*needs "=>"/,
    );
    expect(() => parse({ description: 'A.', expected_groups: [{ line: 'a' }] })).toThrow('must list tests');
    expect(() => parse({ description: 'A.', groups: [{ line: 'a', gives: ['a'] }] })).toThrow(
      'must list tests',
    );
    expect(() => parse({ description: 'A.', hidden_groups: ['a => a'] })).toThrow('must state some too');
  });

  test('holds tests back to grade by', async () => {
    const problem = parse({
      replacements: [['a1', 'a']],
      hidden_replacements: [{ input: 'b22', output: 'b' }],
    });
    expect(problem.text).not.toContain('b22');
    expect(await checkAnswer('regex', problem, 's/\\d//')).toEqual({ correct: true });
    expect((await checkAnswer('regex', problem, 's/\\d$//')).reason).toBe(
      '"b22" becomes "b2", but should be "b".',
    );
  });
});
