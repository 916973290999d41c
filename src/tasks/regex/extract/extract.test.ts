import { describe, expect, test } from 'vitest';
import { scriptedModel, seededVerdict } from '../../../../tests/support/scripted-model.ts';
import { checkAnswer } from '../../../check.ts';
import { findQuestions } from '../../../find-questions.ts';
import { METHODS } from '../../../methods/registry.ts';
import { problemAfter } from '../../../questions/replies.ts';
import { resumeRun, solve } from '../../../solve.ts';
import { tryoutFor } from '../../tryout.ts';
import { regex } from '../task.ts';
import { GROUPS_PROMPT, REPLACEMENT_PROMPT } from './prompts.ts';

const [LOG, DATES, VERSION] = regex.examples.slice(-3);
const LOG_ANSWER = String.raw`^(?<date>\d{4}-\d\d-\d\d) (?<level>[A-Z]+) (?<message>.+)$`;
const SWAP = 'Replace:\nAda Byron => Byron, Ada';
const SWAP_ANSWER = String.raw`text.replace(/(\w+) (\w+)/g, "$2, $1")`;
const context = { options: {} };

function read(problem, reply, options = {}) {
  const world = regex.createWorld(problem, options);
  const { text } = world.readAnswer(reply, world.root);
  if (text) expect(world.readAnswer(text, world.root).text).toBe(text);
  return text;
}

const check = (problem, reply) => regex.createWorld(problem, {}).check({ answer: read(problem, reply) });

describe('a reply', () => {
  const PAIR = 'Groups:\n5 kg => n: 5, unit: kg';

  test.each([
    ['Match: aa', String.raw`(?P<x>a)(?P=x)`, String.raw`^(?<x>a)\k<x>$`],
    ['Match: P<', String.raw`\(?P<[(?P<]?`, String.raw`^\(?P<[(?P<]?$`],
    [PAIR, '```python\nre.compile(r"(?P<n>\\d+) (?P<unit>\\w+)")\n```', String.raw`^(?<n>\d+) (?<unit>\w+)$`],
    [PAIR, String.raw`(\d+) (?:[(])?(\w+)`, String.raw`^(?<n>\d+) (?:[(])?(?<unit>\w+)$`],
    [PAIR, String.raw`(?<n>\d+) (?<u>\w)\k<u>`, String.raw`^(?<n>\d+) (?<unit>\w)\k<unit>$`],
    [PAIR, String.raw`(\d+(\.\d+)?) (\w+)`, String.raw`^(?<n>\d+(\.\d+)?) (?<unit>\w+)$`],
    [PAIR, String.raw`((\d+) (\w+))`, String.raw`^((?<n>\d+) (?<unit>\w+))$`],
    [PAIR, String.raw`(\d+)( (\w+))?(!)?`, String.raw`^(?<n>\d+)( (?<unit>\w+))?(!)?$`],
    [PAIR, String.raw`(\d+) \w+`, String.raw`^(\d+) \w+$`],
    ['Groups:\n5 kg => unit: kg, n: 5', String.raw`(\d+) (\w+)`, String.raw`^(?<n>\d+) (?<unit>\w+)$`],
    ['Groups:\n5 kg => 5, kg', String.raw`(\d+) (\w+)`, String.raw`^(\d+) (\w+)$`],
    ['Groups:\nThe code is 12 => n: 12', String.raw`The code is (\d+)`, String.raw`/The code is (?<n>\d+)/`],
    ['Groups:\nThe code is 12 => n: 12', 'The pattern is `is (\\d+)`.', String.raw`is (?<n>\d+)`],
    ['Groups:\nOrder #12 sent => id: 12', String.raw`#(\d+)`, String.raw`#(?<id>\d+)`],
  ])('to %j that says %s gives %s', (problem, reply, answer) => {
    expect(read(problem, reply)).toBe(answer);
  });

  test('gets no anchors where any part may match', () => {
    expect(read(PAIR, '(.) (.+)', { scope: 'anywhere' })).toBe('(?<n>.) (?<unit>.+)');
  });

  test.each([
    String.raw`const out = name.replace(/(\w+) (\w+)/, '$2, $1');`,
    'Use `s.replaceAll(/(\\w+) (\\w+)/g, "$2, $1")` here.',
    '```js\nconst re = /(\\w+) (\\w+)/g;\nconst to = "$2, $1";\ntext.replace(re, to);\n```',
    String.raw`re.sub(r'(\w+) (\w+)', r'\2, \1', text)`,
    String.raw`re.sub("(\\w+) (\\w+)", "\\g<2>, \\g<1>", text)`,
    'p = re.compile(r"(\\w+) (\\w+)")\np.sub(r"\\2, \\1", text)',
    String.raw`text.replace(/(\w+) (\w+)/g, "\\2, \\1")`,
    String.raw`sed -E 's/(\w+) (\w+)/\2, \1/g'`,
    'Pattern: (\\w+) (\\w+)\nReplacement: ${2}, ${1}',
    '**Find:** `(\\w+) (\\w+)`\n**Replace with:** `$2, $1`',
    'Regex:\n```\n(\\w+) (\\w+)\n```\nReplacement:\n```\n\\2, \\1\n```',
    String.raw`/(\w+) (\w+)/ => "$2, $1"`,
    '```\n(\\w+) (\\w+)\n$2, $1\n```',
  ])('holds a replacement as %j', (reply) => {
    expect(read(SWAP, reply)).toBe(SWAP_ANSWER);
  });

  test.each([
    [String.raw`re.sub(r"(?P<a>\w+)", r"\g<a>\g<0>", s, flags=re.I)`, String.raw`/(?<a>\w+)/gi, "$<a>$&"`],
    [String.raw`re.sub(r"(\d)/", r"$\g<1>0\n", s)`, String.raw`/(\d)\//g, "$$$010\n"`],
    [String.raw`s.replace(/["/]/g, '')`, String.raw`/["/]/g, ""`],
  ])('%s is respelt', (reply, respelt) => {
    expect(read(SWAP, reply)).toBe(`text.replace(${respelt})`);
  });

  test('keeps a backslash that the lines should get', async () => {
    expect(await check('Replace:\na => \\1\nb => \\1', String.raw`s.replace(/\w/g, "\\1")`)).toEqual({
      status: 'pass',
    });
  });

  test.each(['(\\w+) (\\w+)', 'text.replace(/a/g, (m) => m + m)', 'Sorry.\nI cannot do that.'])(
    '%j replaces nothing',
    (reply) => {
      expect(read(SWAP, reply)).toBeUndefined();
    },
  );

  test('is not ended before its replacement', () => {
    const { isWhole } = regex.createWorld(SWAP, {}).earlyStop;
    expect(['```\n^(\\w+) (\\w+)$\n```\n', `${SWAP_ANSWER}\n`].map(isWhole)).toEqual([false, true]);
  });
});

describe('the check', () => {
  test.each([
    [LOG, LOG_ANSWER],
    [DATES, String.raw`text.replace(/(\d{4})-(\d\d)-(\d\d)/g, "$3/$2/$1")`],
    [VERSION, String.raw`(\d+)\.(\d+)\.(\d+)(-([\w.]+))?`],
    ...GROUPS_PROMPT.examples.map(([shown, reply]) => [shown.replace('\n', '\nGroups:\n'), reply]),
    ...REPLACEMENT_PROMPT.examples.map(([shown, reply]) => [shown.replace('\n', '\nReplace:\n'), reply]),
  ])('passes a right answer to an example (%#)', async (problem, reply) => {
    expect(await check(problem, reply)).toEqual({ status: 'pass' });
  });

  test('says what each group held, and scores the nearer miss higher', async () => {
    const problem =
      'Groups:\n5 a b => n: 5, word: a, rest: b\n6 c d e => n: 6, word: c, rest: d e\nReject: x y z';
    const replies = [String.raw`(\d) (.+) (.+)`, '(.) (.+) (.+)', String.raw`(?<n>\d) .+`, 'q', '('];
    const checks = await Promise.all(replies.map((reply) => check(problem, reply)));
    expect(checks.map(({ feedback }) => feedback)).toEqual([
      'In "6 c d e", group word is "c d", but should be "c", and group rest is "e", but should be "d e".',
      expect.stringContaining('It matches, but should not: "x y z". In "6 c d e"'),
      'It has no group word or rest.',
      'It has no group n or word or rest. It should match, but does not: "5 a b", "6 c d e".',
      expect.stringContaining('not valid'),
    ]);
    expect(checks.map(({ score }) => score.toFixed(2))).toEqual(['0.83', '0.50', '0.67', '0.33', '0.00']);
  });

  test('shows where a long line goes wrong', async () => {
    const line = 'word '.repeat(40);
    const { feedback } = await check(`Replace:\n${line}1 => ${line}2`, 's/1/3/');
    expect(feedback).toMatch(/becomes "….*word 3", but should be "….*word 2"\.$/);
  });

  test('doubts a pattern that spells out its lines', async () => {
    expect(await check(SWAP, 's/(Ada) (Byron)/$2, $1/')).toMatchObject({ status: 'pass', provisional: true });
  });

  test('fails a pattern that backtracks without end', async () => {
    const problem = `Groups:\n${'a'.repeat(50)}! => x: a`;
    const { reason } = await checkAnswer('regex', problem, '^(a+)+$', { taskOptions: { seconds: 0.05 } });
    expect(reason).toContain('backtracks');
  });
});

describe('a search', () => {
  test.each(Object.keys(METHODS))('by %s finds groups, and replays', async (method) => {
    const model = scriptedModel(
      (_question, request) => seededVerdict(request) ?? LOG_ANSWER.replace(/\?<\w+>/g, ''),
    );
    const run = await solve({ task: 'regex', problem: LOG, method, model });
    expect(run).toMatchObject({ status: 'verified', answer: LOG_ANSWER });
    expect((await resumeRun(run, { model }).result).answer).toBe(LOG_ANSWER);
  });

  test.each([
    [LOG, LOG_ANSWER, GROUPS_PROMPT],
    [SWAP, SWAP_ANSWER, REPLACEMENT_PROMPT],
  ])('asks for a whole answer, in its own words (%#)', async (problem, answer, { system }) => {
    const model = scriptedModel(() => answer);
    await solve({ task: 'regex', problem: `${problem}\n\nMatch:\n2020-01-01 A b\n2020-01-02 C d`, model });
    expect(model.requests.map(({ messages, choices }) => [messages[0].content, choices])).toEqual([
      [system, undefined],
    ]);
  });

  test.each([
    ['Groups:\na=1 => key: a, value: 1', '^(?<key>.+)=(?<value>.+)$', '^(?<key>.+?)=(?<value>.+)$'],
    [SWAP, SWAP_ANSWER, String.raw`text.replace(/(.+) (.+)/g, "$2, $1")`],
  ])('asks where rivals give different results, and keeps the reply (%#)', async (problem, first, second) => {
    const request = { task: 'regex', problem, model: scriptedModel(() => ''), attempts: [first, second] };
    const [{ input, outputs }] = await findQuestions(await solve(request));
    const tried = await regex.tryout.run(problem, second, JSON.parse(input), context);
    expect(outputs).toEqual([expect.not.stringContaining('no match'), tried.result]);
    const answerQuestion = async (question) =>
      (await regex.tryout.prober.runAll(problem, second, [question.input], context))[0];
    expect((await solve({ ...request, rivals: 0, answerQuestion })).answer).toBe(second);
  });
});

describe('a tryout', () => {
  const problem = 'Groups:\n5 kg => n: 5, unit: kg\n6 lb => n: 6, unit: lb';
  const after = (input, expected) => problemAfter(regex, problem, [{ input, expected }]);

  test('has its results typed, unless the pattern only matches', () => {
    expect(tryoutFor(regex.tryout, problem)).toMatchObject({
      results: undefined,
      resultHelp: expect.stringContaining('n: …, unit: …'),
    });
    expect(tryoutFor(regex.tryout, 'Match: a').results).toEqual(['match', 'no match']);
  });

  test('runs a reference solution as its author wrote it', async () => {
    const results = await regex.tryout.prober.runAll(problem, '(?P<n>\\d+) (.+)', ['"7 g"', '"g"'], context);
    expect(results).toEqual(['n: "7", unit: "g"', 'no match']);
  });

  test('replaces the earlier test of a line', () => {
    expect(after('"6 lb"', 'n: 6')).toBe('Expected groups:\n5 kg => n: 5, unit: kg\n6 lb => n: 6');
    expect(after('"6 lb"', 'no match')).toBe('Reject:\n6 lb\n\nExpected groups:\n5 kg => n: 5, unit: kg');
  });

  test.each([
    ['n: 8', 'not part of the line'],
    ['count: 7', 'no group count'],
    ['n: 7\nx => n: x', 'on one line'],
  ])('refuses the result %j', (expected, message) => {
    expect(() => after('"7 g"', expected)).toThrow(message);
  });
});
