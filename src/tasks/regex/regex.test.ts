import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { nodesOf, repliesOf, scriptedModel, seededVerdict } from '../../../tests/support/scripted-model.ts';
import { checkAnswer } from '../../check.ts';
import { METHODS } from '../../methods/registry.ts';
import { blindModel } from '../../models/blind/model.ts';
import { resumeRun, solve } from '../../solve.ts';
import { regexGuide } from './guide/guide.ts';
import { mentionsIn } from './guide/mentions.ts';
import { readRegexProblem, writeRegexProblem } from './problem.ts';
import { readPattern } from './reply.ts';

const ORDERS = writeRegexProblem({
  description: 'Two or three capitals, a dash, then at least 2 digits.',
  match: ['PO-10', 'INV-2208', 'RM-315'],
  reject: ['P-10', 'PO-1', 'xPO-10'],
});
const RIGHT = '^[A-Z]{2,3}-[0-9]{2,}$';
const LISTING = '^(PO-10|INV-2208|RM-315)$';
const inTurn = (replies) => {
  let next = 0;
  return scriptedModel(() => replies[Math.min(next++, replies.length - 1)]);
};
const free = (replies, rest) =>
  solve({
    task: 'regex',
    problem: ORDERS,
    method: 'deeper',
    options: { constrained: false },
    model: inTurn(replies),
    ...rest,
  });

describe('the problem', () => {
  test('reads as people type it', () => {
    expect(readRegexProblem('Digits.\r\nshould match: 1\r\n 22 \r\n\r\nREJECT:\r\n""\r\n" 1"')).toEqual({
      description: 'Digits.',
      match: ['1', '22'],
      reject: ['', ' 1'],
    });
  });

  test('keeps any strings as they are', () => {
    const awkward = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.constantFrom('Reject:', '\\Match: x', '"a"', 'a\nb', ' '),
    );
    fc.assert(
      fc.property(fc.uniqueArray(awkward, { minLength: 1 }), (match) => {
        expect(readRegexProblem(writeRegexProblem({ match })).match).toEqual(match);
      }),
      { seed: 1 },
    );
  });

  test('reads several quoted strings on a line', () => {
    expect(readRegexProblem('Match: "12", "3,4"\na,b').match).toEqual(['12', '3,4', 'a,b']);
  });

  test('is refused where a string is in both lists', () => {
    expect(() => readRegexProblem('Match: a\nReject: a')).toThrow('"a" is listed both');
  });
});

test.each([
  ['^\\d+$', '^\\d+$'],
  ['`^\\d+$`', '^\\d+$'],
  ['/^\\d+$/g', '^\\d+$'],
  ['/^[a-z]+$/gi', '/^[a-z]+$/i'],
  ['(?i)[a-z]+', '/[a-z]+/i'],
  ['"^\\\\d+$"', '^\\d+$'],
  ['"[^"]*"', '"[^"]*"'],
  ['Regex: \\d{3} \\d{4}', '\\d{3} \\d{4}'],
  ['**Answer:** `a+`', 'a+'],
  ['```regex\n^a+$\n```\nThis matches `a`.', '^a+$'],
  ['Sure! Here is a pattern:\n```\n^a+$', '^a+$'],
  ['```js\n// digits\nconst pattern = /^[/\\d]+$/;\npattern.test("1")\n```', '^[/\\d]+$'],
  ['```python\nimport re\npattern = re.compile(r"^\\d+$")\n```', '^\\d+$'],
  ['const r = new RegExp("^\\\\d+$");', '^\\d+$'],
  ['You can use `^[a-z]+$`, where `+` repeats.', '^[a-z]+$'],
  ['The pattern that you need is ^a+b$.', '^a+b$'],
  ['<think>Maybe `x+`?</think>\n^a+$', '^a+$'],
  ['Sure.\n### Solution\n^a+$', '^a+$'],
  ['1. `^a+$`', '^a+$'],
  ['^a+$ matches one or more letters', '^a+$'],
  ['```\n^a+$  // letters\n```', '^a+$'],
  ['^[$ - ]+$', '^[$ - ]+$'],
  ['```^a+$\n```', '^a+$'],
  ['```js\n/^a+$/.test(text)\n```', '^a+$'],
  ['```js\nconst text = "abc";\nconst pattern = /^a+$/;\n```', '^a+$'],
  ['^\\p{L}+$', '/^\\p{L}+$/u'],
  ['pattern = ^a+$', '^a+$'],
  ['<answer>^a+$</answer>', '^a+$'],
  ['\\boxed{^a{2}$}', '^a{2}$'],
  ['```\nabc\n```', 'abc'],
  ['<think>Maybe `x+`', undefined],
  ['I am sorry, but I cannot do that.', undefined],
])('the reply %j holds %j, which reads back as itself', (reply, pattern) => {
  expect(readPattern(reply)).toBe(pattern);
  if (pattern) expect(readPattern(pattern)).toBe(pattern);
});

test('a reply that loops on backticks is read at once', () => {
  const start = performance.now();
  readPattern(`Regex: ${'`'.repeat(4000)}x`);
  expect(performance.now() - start).toBeLessThan(2000);
});

describe('the check', () => {
  test('names the examples missed, and the next attempt sees them', async () => {
    const model = inTurn(['[A-Z]{1,2}-[0-9]{2,}', RIGHT]);
    const run = await free([], { model });
    const feedback = 'It should match, but does not: "INV-2208". It matches, but should not: "P-10".';
    expect(repliesOf(run, 'check')[0].result.check).toEqual({ status: 'fail', score: 1 - 2 / 6, feedback });
    expect(model.requests[1].messages.at(-1).content).toContain(feedback);
    expect(run).toMatchObject({ status: 'verified', answer: RIGHT });
  });

  test('is of the whole string, unless told otherwise', async () => {
    const problem = 'Match: ab\nReject: abc\n"x\\nab"';
    for (const pattern of ['a|ab', '/^ab$/m'])
      expect((await checkAnswer('regex', problem, pattern)).correct).toBe(true);
    expect((await checkAnswer('regex', problem, 'ab)|(z')).reason).toContain('not valid');
    expect(
      (await checkAnswer('regex', problem, 'ab', { taskOptions: { scope: 'anywhere' } })).reason,
    ).toContain('"abc"');
  });

  test('fails only the attempt that backtracks without end', async () => {
    const problem = `Match: aa\nReject: ${'a'.repeat(50)}!`;
    const run = await free(['(a+)+', 'a+'], { problem, taskOptions: { seconds: 0.5 } });
    expect(repliesOf(run, 'check')[0].result.check.feedback).toContain('backtracks');
    expect(run).toMatchObject({ status: 'verified', answer: '^a+$' });
  });

  test('prefers a general pattern to a list, and says when a list is all it has', async () => {
    expect(await free([LISTING, RIGHT])).toMatchObject({ answer: RIGHT, notes: [] });
    expect(await free([LISTING], { budget: { steps: 3 } })).toMatchObject({
      status: 'verified',
      answer: LISTING,
      notes: [expect.stringContaining('lists the examples')],
    });
    const named = await free(['cat|dog'], { problem: 'Either cat or dog.\nMatch: cat\ndog' });
    expect(named).toMatchObject({ stopReason: 'solved', notes: [] });
  });

  test('cannot verify without examples', async () => {
    expect((await free(['\\d+'], { problem: 'Digits.', method: 'direct', options: {} })).status).toBe(
      'unverified',
    );
  });

  test('leaves held-back examples to the grading', async () => {
    const [easy, hard] = ['Match: AB-12', 'Match: ab-12'].map((reference) => ({ text: ORDERS, reference }));
    const runs = await Promise.all(
      [easy, hard].map((problem) => solve({ task: 'regex', problem, model: blindModel() })),
    );
    expect(runs[1].events).toEqual(runs[0].events);
    expect((await checkAnswer('regex', easy, RIGHT)).correct).toBe(true);
    expect((await checkAnswer('regex', hard, RIGHT)).reason).toContain('"ab-12"');
    await expect(checkAnswer('regex', { text: ORDERS, reference: '^b+$' }, RIGHT)).rejects.toThrow(
      'held-back strings',
    );
  });
});

describe('piece by piece', () => {
  const wanted = ['[A-Z]{2,3}', '-', '[0-9]{2,}'];
  const picker = (_question, { choices }) =>
    choices ? (wanted.find((piece) => choices.includes(piece)) ?? choices[0]) : RIGHT;

  test.each([
    ['2-4 digits, then three or more letters', ['2,4', '3,Infinity']],
    ['at least five, up to 9', ['1,9', '5,Infinity']],
    ['less than nine, with "7" exactly 2 times', ['1,8', '2,2']],
  ])('%j gives the counts %j', (description, counts) => {
    const found = mentionsIn({ description, match: [], reject: [] }).counts;
    expect(found.map(({ min, max }) => `${min},${max}`)).toEqual(counts);
  });

  test.each([
    ['A semantic version: MAJOR, a dot and/or MINOR. It doesn’t take a URL!', '1.2', []],
    ['It starts with version: and then digits.', 'version:12', ['version:']],
    ['It has 5-10 letters, then 2+ digits.', 'abcde12', []],
    ['It ends in USD, and never holds xq.', '12USD', ['USD', 'xq']],
  ])('takes a word for a literal only if an example shows it: %s', (description, example, literals) => {
    expect(mentionsIn({ description, match: [example], reject: [] }).literals).toEqual(literals);
  });

  test('the model picks each piece, and the whole is one step', async () => {
    const model = scriptedModel(picker);
    const run = await solve({ task: 'regex', problem: ORDERS, method: 'wider', model });
    expect(run).toMatchObject({ status: 'verified', answer: RIGHT, spent: { steps: 1 } });
    expect(model.requests.every(({ choices }) => choices.length > 1)).toBe(true);
  });

  test('a lookahead stops what the body lets through', async () => {
    const problem = 'Lowercase letters, without "zz".\nMatch: abc\nzaz\nReject: azza';
    const model = scriptedModel((_question, { choices }) =>
      choices.find((choice) => ['[a-z]+', '(?!.*zz)'].includes(choice)),
    );
    expect((await solve({ task: 'regex', problem, model, method: 'wider' })).answer).toBe('^(?!.*zz)[a-z]+$');
    // The choices are not sifted by whether they would help.
    expect(model.requests.at(-1).choices).toContain('(?!zz)');
  });

  test('a revision is free text, and so is an attempt with nothing to pick', async () => {
    const model = scriptedModel((_question, { choices }) => choices?.[0] ?? '[ab][0-9]+');
    const revised = await solve({
      task: 'regex',
      problem: 'Match: a1\nb22\nReject: c3',
      method: 'deeper',
      model,
    });
    expect(revised).toMatchObject({ answer: '^[ab][0-9]+$', spent: { steps: 2 } });
    const forced = await solve({
      task: 'regex',
      problem: 'Match: ab\ncd',
      method: 'wider',
      model: inTurn(['\\w\\w']),
    });
    expect(forced.answer).toBe('^\\w\\w$');
  });

  test('a server that ignores the choices is asked for the whole pattern', async () => {
    const run = await solve({
      task: 'regex',
      problem: ORDERS,
      method: 'wider',
      model: inTurn([`Try \`${RIGHT}\` for this.`]),
    });
    expect(run).toMatchObject({
      answer: RIGHT,
      notes: [expect.stringContaining('not held')],
      spent: { calls: 2 },
    });
  });

  test('no token budget is exceeded, and no half pattern is checked', async () => {
    for (let generatedTokens = 0; generatedTokens < 20; generatedTokens++) {
      const run = await solve({
        task: 'regex',
        problem: ORDERS,
        method: 'wider',
        model: scriptedModel(picker),
        budget: { generatedTokens },
      });
      expect(run.spent.generatedTokens).toBeLessThanOrEqual(generatedTokens);
      expect(nodesOf(run).filter(({ answer }) => answer && answer !== RIGHT)).toEqual([]);
    }
  });

  test('whatever is picked, the pattern is valid and gets through the start of each string to match', () => {
    const text = fc.string({ unit: fc.constantFrom(...'abAB019,.-^]\\$ é'), maxLength: 8 });
    const description = fc.constantFrom(
      '',
      'A list of 2 to 3 "ab" or "^", optionally 2 letters',
      'no digit or ] at the end, up to 4',
    );
    fc.assert(
      fc.property(
        description,
        fc.array(text, { minLength: 2, maxLength: 4 }),
        fc.array(text, { maxLength: 3 }),
        fc.infiniteStream(fc.nat()),
        (description, match, reject, picks) => {
          const writing = regexGuide({ description, match, reject })();
          let next = writing.next('');
          while (!next.done)
            next = writing.next(next.value.choices[picks.next().value % next.value.choices.length]);
          const opening = new RegExp(next.value.slice(0, -1));
          expect(match.filter((example) => !opening.test(example))).toEqual([]);
          expect(readPattern(next.value)).toBe(next.value);
        },
      ),
      { seed: 1, numRuns: 400 },
    );
  });

  test.each(Object.keys(METHODS))('%s solves with it, and its run replays', async (method) => {
    const model = scriptedModel((question, request) => seededVerdict(request) ?? picker(question, request));
    const run = await solve({ task: 'regex', problem: ORDERS, method, model });
    expect(run.status).toBe('verified');
    expect((await resumeRun(run, { model }).result).answer).toBe(run.answer);
  });
});
