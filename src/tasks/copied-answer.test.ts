// What is shown is what was checked: each answer is run as it would be pasted, outside the sandbox.
import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { scriptedModel } from '../../tests/support/scripted-model.ts';
import { solve } from '../solve.ts';
import { readAnswer, splitPattern } from './regex/reply.ts';

/** The answer that a reply verifies as, which must come back unchanged as an attempt. */
async function verified(task, problem, reply, taskOptions = {}) {
  const request = { task, problem, taskOptions, method: 'direct' };
  const { status, answer } = await solve({ ...request, model: scriptedModel(() => reply) });
  const again = await solve({ ...request, model: scriptedModel(() => ''), attempts: [answer ?? ''] });
  expect([status, again.answer]).toEqual(['verified', answer]);
  return answer;
}

describe('a pattern', () => {
  const pasted = (answer) => new RegExp(...Object.values(splitPattern(answer)));

  test.each([
    ['#[0-9a-fA-F]{6}', '^#[0-9a-fA-F]{6}$', '#12ab34', '#1234567'],
    ['^cat|dog$', '^(?:cat|dog)$', 'dog', 'cats'],
    ['^cat$|^dog$', '^cat$|^dog$', 'dog', 'hotdog'],
    ['(?=.*1)(^a1$|^b1$)', '(?=.*1)(^a1$|^b1$)', 'b1', 'b11'],
    ['^\\d\\$', '^\\d\\$$', '5$', '5$$'],
    ['^[a|$]', '^[a|$]$', '|', 'ab'],
    ['/^ab$/m', '^ab$', 'ab', 'x\nab'],
    ['/^a$\\n^b$/m', '/(?<![\\s\\S])a$\\n^b(?![\\s\\S])/m', 'a\nb', 'a\nb\nc'],
    ['(?i)a/b', '/^a\\/b$/i', 'A/B', 'a/bb'],
    ['^go \\u{1f680}$', '/^go \\u{1f680}$/u', 'go 🚀', 'go u{1f680}'],
    ['[🚀🌙]+', '/^[🚀🌙]+$/u', '🌙🚀', '\ud83d'],
    ['/a `b+`/', '/^a `b+`$/', 'a `bb`', 'b'],
  ])('%s is given as %s', async (reply, expected, match, reject) => {
    const problem = `Match: ${JSON.stringify(match)}\nReject: ${JSON.stringify(reject)}`;
    const answer = await verified('regex', problem, reply);
    expect([answer, pasted(answer).test(match), pasted(answer).test(reject)]).toEqual([
      expected,
      true,
      false,
    ]);
  });

  test.each([
    ['\\d+', '\\d+'],
    ['/ \\d/', '/ \\d/'],
  ])('%s gets no anchors where it may match anywhere', async (reply, expected) => {
    expect(await verified('regex', 'Match: a 1b\nReject: ab', reply, { scope: 'anywhere' })).toBe(expected);
  });

  test('matches just the strings that it matched as a whole, and reads back as itself', () => {
    const { alternatives } = fc.letrec((tie) => ({
      group: fc
        .tuple(fc.constantFrom('(', '(?:', '(?=', '(?!'), tie('alternatives'), fc.constantFrom(')', ')?'))
        .map((parts) => parts.join('')),
      part: fc.oneof(
        { maxDepth: 2 },
        { weight: 4, arbitrary: fc.constantFrom('a', 'b*', '^', '$', '\\n', '[|)$]', '\\$') },
        tie('group'),
      ),
      alternatives: fc
        .array(fc.array(tie('part'), { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 2 })
        .map((each) => each.map((parts) => parts.join('')).join('|')),
    }));
    const letters = ['', 'a', 'b', '\n', '$'];
    const strings = letters.flatMap((a) => letters.flatMap((b) => letters.map((c) => a + b + c)));
    const read = (reply) => readAnswer(reply, { match: [], reject: [] }, false);
    fc.assert(
      fc.property(alternatives, fc.constantFrom('', 'm'), (source, flags) => {
        const answer = read(`/${source}/${flags}`);
        const [whole, copy] = [new RegExp(`(?<![^])(?:${source})(?![^])`, flags), pasted(answer)];
        expect(strings.filter((text) => whole.test(text) !== copy.test(text))).toEqual([]);
        expect(read(answer)).toBe(answer);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe('a function', () => {
  const ADD = 'function add(a, b)\nadd(1, 2) => 3';
  const RIGHT = 'function add(a, b) {\n  const result = a + b;\n  return result;\n}';
  // In a function, since a script from the command line would find Node's modules as globals.
  const inNode = (answer, call) =>
    execFileSync(process.execPath, [], {
      input: `delete globalThis.assert; (() => {${answer}\n;console.log(${call})})()`,
      encoding: 'utf8',
    }).trim();

  test.each([
    `${RIGHT}\n\n// Example usage:\nconsole.log(add(x, y)); // 3\nassert(add(1, 1) === 3);`,
    `const x = 1;\n${RIGHT}\nconst result = add(x, y);\nconsole.log(result);`,
    `import assert from 'assert';\nexport ${RIGHT}\nassert.equal(add(1, 1), 3);\n// add(2, 2) is 4`,
    `'use strict';\n${RIGHT}\nmodule.exports = { add };\nrunTests();\nthrow new Error();`,
    `${RIGHT}\nfunction testAdd() { expect(add(1, 1)).toBe(2) }\ntest('adds', testAdd);`,
  ])('comes without the strays in %j', async (reply) => {
    expect(await verified('code', ADD, `\`\`\`js\n${reply}\n\`\`\``)).toBe(RIGHT);
  });

  test.each([
    'export default (a, b) => a + b',
    'exports.add = (a, b) => a + b',
    'const sums = []\nfunction fill() { for (let i = 0; i < 9; i++) sums.push(i) }\nfill()\nconst add = (a, b) => sums[a + b]\nadd(z)',
    'const t = []\nadd(z);[0, 1, 2, 3, 4].forEach((n) => t.push(n)); add(z); function add(a, b) { return t[a + b] }',
    'Array.prototype.sum = function () { return this[0] + this[1] }\nconst add = (a, b) => [a, b].sum()',
    'function add(a, b) { assert(a > 0); return a + b }',
    'function add(a, b) { assert.equal(typeof a, "number"); return a + b }',
  ])('runs when pasted from %j', async (reply) => {
    expect(inNode(await verified('code', ADD, `\`\`\`js\n${reply}\n\`\`\``), 'add(2, 2)')).toBe('4');
  });

  test('comes with the helpers that it uses, and still shares them with the tests', async () => {
    const helpers = 'const SCALE = 2;\nclass Box { constructor(n) { this.n = n * SCALE } }';
    const problem = `Description: Box it.\nSignature:\n${helpers}\nconst unused = () => 0;\nfunction box(n)\nTests: assert(box(1) instanceof Box)`;
    const reply = 'const box = (n) => new Box(n);';
    const answer = await verified('code', problem, reply);
    expect([answer, inNode(answer, 'box(4).n')]).toEqual([`${helpers}\n\n${reply}`, '8']);
  });

  test('is checked with its own version of a helper, as it would run when pasted', async () => {
    const problem = 'const one = () => 0;\nconst next = (n) => n + one();\nfunction f(n)\nf(1) => 2';
    const answer = await verified('code', problem, 'const one = () => 1;\nconst f = (n) => next(n);');
    expect(inNode(answer, 'f(1)')).toBe('2');
  });
});
