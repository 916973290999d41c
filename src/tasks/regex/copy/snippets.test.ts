import { execFileSync } from 'node:child_process';
import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { outcomesOf } from '../extract/outcome.ts';
import { readRegexProblem } from '../problem.ts';
import { regexTryout } from '../tryout.ts';

const [MATCHES, NAMED, NUMBERED, REPLACES] = [
  'Match: a',
  'Groups: a => x: a',
  'Groups: a => a',
  'Replace: a => b',
];
const context = { options: { scope: 'anywhere' } };
const snippets = (problem, answer) => regexTryout.snippets(problem, answer, context);
const replacing = (literal, template) => `text.replace(${literal}, ${JSON.stringify(template)})`;
const raw = String.raw;

const RUN_ALL = `
import json, sys
results = []
for code, texts in json.load(sys.stdin.buffer):
    scope = {}
    exec(code, scope)
    run = scope.get("matches") or scope.get("extract") or scope["replace"]
    results.append([run(text) for text in texts])
print(json.dumps(results))`;

/** The stated group, of which none and an empty one count as the same. */
const plain = (result) =>
  result && typeof result === 'object' ? [result.x ?? result[0] ?? ''] : (result ?? null);

/** Runs both snippets of each case, and expects one result. Returns JavaScript's. */
async function runBoth(cases, texts) {
  const written = await Promise.all(cases.map(([problem, answer]) => snippets(problem, answer)));
  const input = JSON.stringify(written.map(([, { code }]) => [code, texts]));
  const inPython = JSON.parse(
    execFileSync('python3', ['-W', 'error', '-c', RUN_ALL], { input, maxBuffer: 1e9 }).toString(),
  );
  return written.map(([{ code }], at) => {
    const results = texts.map(runInNewContext(`${code}; ${/function (\w+)/.exec(code)[1]}`)).map(plain);
    expect(inPython[at].map(plain), `${cases[at][1]}\n${written[at][1].code}`).toEqual(results);
    return results;
  });
}

const TEXTS = [
  ...[
    '',
    'a',
    'A',
    'ab',
    'b',
    'aa',
    'aA',
    'a1',
    'ba b',
    '12',
    '12\n',
    'a\rb',
    'a\nb',
    'a\u2028b',
    '١٢',
    'é',
    'É',
    'éÉ',
  ],
  ...['\u00a0', '\ufeff', '\x1c', '\x85', '\t', '\u212a', 'ſ', 'ς', '"\'\\', 'a{,2}', '&~|-^[]', '/', '$1'],
];

const CASES = [
  ...[
    ...[
      raw`^\d+$`,
      raw`^\w$`,
      raw`\bé`,
      raw`\B`,
      raw`^\s{1}$`,
      raw`^\S$`,
      raw`[^\S\t]`,
      raw`[\s\S]`,
      raw`[a\S]`,
      raw`[^\s\d]`,
    ],
    ...[
      'a.b',
      '/a.b/s',
      '/^b/m',
      '/a$/m',
      '/é/i',
      '/[^à-ÿ]/i',
      '/σ/i',
      '/k/i',
      '/k/iu',
      raw`/^\W$/iu`,
      '/[^^a]/i',
      '[^]',
      '[]',
    ],
    ...[
      raw`"'\\`,
      'a{,2}',
      '[[&&~~||^-]',
      '/',
      raw`\cJ|\x09|\0`,
      raw`(a)?\1b`,
      raw`(a?)\1[1]`,
      raw`/(.)\1/i`,
      raw`(?<=^|\s)b`,
      '(?<!a|b )b',
    ],
  ].map((answer) => [MATCHES, answer]),
  [NAMED, raw`^(?<x>\w)\k<x>?(.*)$`],
  [NUMBERED, raw`(\d+)?$`],
  ...['$2$1', '$<x>|$<y>', '$&$$', '$10$01$3$0', '\\1\\n"\'\n\\'].map((to) => [
    REPLACES,
    replacing('/(?<x>a)(b)?/g', to),
  ]),
  ...['/a*/g', '/a*?/g', '/^|a/g', raw`/^\s*|\s*$/g`].map((literal) => [
    REPLACES,
    replacing(literal, '<$<x>>'),
  ]),
];

test('both snippets do what the check did', async () => {
  const results = await runBoth(CASES, TEXTS);
  for (const [at, [problem, answer]] of CASES.entries()) {
    const { extraction } = readRegexProblem(problem);
    const { value } = await outcomesOf(answer, extraction ?? { kind: 'groups', names: [] }, TEXTS, context);
    const checked = value.map(({ matched, values, replaced }) =>
      problem === MATCHES ? matched : problem === REPLACES ? replaced : matched ? values : null,
    );
    expect(results[at], answer).toEqual(checked);
  }
});

test('an emoji is one character under the u flag, and Python says where it is not', async () => {
  const answers = [raw`/^\u{1f680}.$/u`, '/^[🚀-🚂]+$/u', '^🚀.+$', raw`^[\x80-\uffff]+$`];
  const results = await runBoth(
    answers.map((answer) => [MATCHES, answer]),
    ['🚀🚁', 'a'],
  );
  expect(results).toEqual(answers.map(() => [true, false]));
  expect((await snippets(MATCHES, '^.{2}$'))[1].code).toContain('# An emoji is one character here');
});

test('random patterns agree in both languages', async () => {
  const atom = fc.constantFrom(...raw`a b A é . \d \w \W \s \S [ab] [^a] [^\S\n] \1`.split(' '));
  const count = fc.constantFrom('', '', '', '?', '*', '+', '??', '*?', '+?', '{2}', '{0,2}');
  const opening = fc.constantFrom('(', '(', '(?:', '(?=', '(?!', '(?<=', '(?<!');
  const { pattern } = fc.letrec((tie) => ({
    part: fc.oneof(
      { maxDepth: 2 },
      fc.tuple(atom, count).map((parts) => parts.join('')),
      fc.constantFrom('^', '$', '\\b', '\\B'),
      fc
        .tuple(opening, tie('pattern'), count)
        .map(([open, inner, times]) => `${open}${inner})${open.length > 1 && open !== '(?:' ? '' : times}`),
    ),
    pattern: fc
      .array(fc.array(tie('part'), { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 2 })
      .map((alternatives) => alternatives.map((parts) => parts.join('')).join('|')),
  }));
  const drawn = fc.sample(fc.tuple(pattern, fc.constantFrom('', '', 'i', 'm', 's')), {
    seed: 1,
    numRuns: 150,
  });
  const cases = [];
  for (const [source, flags] of drawn) {
    const both = [
      [MATCHES, `/${source}/${flags}`],
      [REPLACES, replacing(`/${source}/g${flags}`, '<$&|$1>')],
    ];
    for (const each of both) if ((await snippets(...each))[1].code) cases.push(each);
  }
  expect(cases.length).toBeGreaterThan(drawn.length);
  await runBoth(cases, TEXTS);
});

test.each([
  [MATCHES, raw`/\p{L}/u`, raw`\p{L}`],
  [MATCHES, '(?<=a+)b', 'a lookbehind of varying length'],
  [MATCHES, raw`/[\w--\d]/v`, raw`[\w--\d]`],
  [MATCHES, raw`\1(a)`, 'where it stands'],
  [MATCHES, '[🚀]', 'half of an emoji'],
  [NUMBERED, '(?:(a)|b)+', 'the group (a) in its repeat'],
  [REPLACES, replacing('/a/g', "$'"), "$' in a replacement"],
])('Python has no equivalent for %j and %s', async (problem, answer, cause) => {
  const [javascript, python] = await snippets(problem, answer);
  expect(javascript.code).toContain('PATTERN');
  expect(python).toEqual({ language: 'Python', unavailable: expect.stringContaining(cause) });
});

test('the code has the anchors that the check added, and a broken pattern has no code', async () => {
  const [javascript, python] = await regexTryout.snippets(MATCHES, 'a|b', { options: {} });
  expect([javascript.code, python.code]).toEqual([
    expect.stringContaining('/^(?:a|b)$/'),
    expect.stringContaining(raw`r"^(?:a|b)\Z"`),
  ]);
  for (const { unavailable } of await snippets(MATCHES, '(')) expect(unavailable).toContain('not valid');
});
