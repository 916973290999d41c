// Each test that a user writes counts, or is refused with its line.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../errors.ts';
import { checkCode } from './check.ts';
import { compileTests } from './compile-tests.ts';
import { deepEqual } from './guest/equal.ts';
import { makeExpect } from './guest/expect.ts';
import { MATCHERS, takesValue } from './matchers.ts';
import { fromSource } from './problem.ts';

async function check(tests, answer, signature = 'function add(a, b)') {
  const problem = fromSource(signature, tests);
  return checkCode(problem, compileTests(problem), answer, { options: { seconds: 20 } });
}
const adding = (body) => `function add(a, b) { ${body} }`;
const RIGHT = adding('return a + b');
/** Both pass the test that stands beside the one under study. */
const WRONG = adding('return a === 2 ? 5 : a + b');
const THROWING = adding('if (a === 2) throw new RangeError("not two"); return a + b');
const BESIDE = 'assert.equal(add(0, 0), 0);\n';
const statuses = async (tests, ...answers) => {
  const found = [];
  for (const answer of answers) found.push((await check(tests, answer)).status);
  return found;
};

describe('counts, alone and beside another test', () => {
  test.each([
    'add(2, 2) // => 4',
    'add(2, 2); // 4',
    'console.assert(add(2, 2)) === 4',
    'add(2, 2) //=> 4\nadd(1, 1) => 2',
    'add(2, 2) /* → 4 */',
    'add(2, 2)\n// => 4',
    'add(2, 2) // should return 4.',
    'add(2, 2) === 5 // false',
    'assert(add(2, 2)) // => 4',
    'console.assert(add(2, 2), "sum"); // should be 4',
    'console.log(add(2, 2))\n// Expected output: 4',
    'add(2, 2)\n// 4\n\nadd(1, 1) => 2',
    'const sum = add(2, 2) // should be 4\nassert(sum)',
    'let sum\nsum = add(2, 2) // => 4\nassert(sum)',
    'console.log("sum: " + add(2, 2))\nassert.equal(add(2, 2), 4)',
    'const sum = add(2, 2)\nconsole.assert(sum === 4)\nconsole.log(sum === 4 ? "ok" : "wrong")',
    'const sum = add(2, 2) // => 4',
    'const sum = add(2, 2)\nsum // 4',
    'console.log(add(2, 2)) // Expected output: 4',
    'const sum = add(2, 2)\nconsole.log("sum:", sum); // 4',
    'console.log(add(2, 2) === 4)',
    'console.log("sum", add(2, 2) == 4) // true',
    '[[2, 2, 4]].forEach(([a, b, sum]) => console.log(add(a, b) === sum))',
    'for (const n of [2]) { add(n, n) === 4 }',
    'if (add(2, 2) !== 4) throw new Error("sum")',
    'const sum = add(2, 2)\nif (sum < 4 || sum > 4) {\n  console.error(sum)\n  throw new Error()\n}',
    'if (add(2, 2) === 4) console.log("ok"); else throw "sum"',
    'if (add(2, 2) !== 4) assert.fail("sum")',
    'function same(got, want) { if (got !== want) throw new Error() }\nsame(add(2, 2), 4)',
    'const same = (a, b) => { if (a !== b) throw Error() }\nfunction run(act) { try { act() } catch {} }\nrun(() => { same(add(2, 2), 4) })',
    'try { const sum = add(2, 2); assert(sum === 4) } catch (error) { console.log(error) }',
    'let failed = 0\nfor (const n of [2]) if (add(n, n) !== 4) failed++\nif (failed) throw new Error()',
    'const sums = []\nfunction note(sum) { sums.push(sum) }\nnote(add(2, 2))\nassert.deepEqual(sums, [4])',
    'const sum = await new Promise((resolve) => { resolve(add(2, 2)) })\nassert.equal(sum, 4)',
    'function main() { assert.equal(add(2, 2), 4) }\nif (require.main === module) main()',
    'assert.equal(new URL(`http://a/${add(2, 2)}`).pathname, atob(btoa("/4")))',
    'expect(add(2, 2)).toBe(4)',
    'expect(add(2, 2)).not.toBeGreaterThan(4)',
    'expect({ sum: add(2, 2), more: undefined }).toEqual({ sum: expect.closeTo(4) })',
    'import { describe, it, expect as must, vi } from "vitest"\ndescribe("a", () => { it("b", () => { must(add(2, 2)).toEqual(4) }) })',
    'const { test, expect } = require("@jest/globals")\ntest.only("a", () => {expect(1).toBe(1)})\ntest("b", () => expect(add(2, 2)).toBe(4), 500)',
    'test("a", ({ expect }) => { expect(add(2, 2)).toBe(4) })',
    'test.each([[1, 1, 2], [2, 2, 4]])("%i", (a, b, sum) => { expect(add(a, b)).toBe(sum) })',
    'describe.each([{ n: 2 }])("$n", ({ n }) => { it("a", () => expect(add(n, n)).toBe(4)) })',
    'it.each`\n  n | sum\n  ${1} | ${2}\n  ${2} | ${4}\n`("a", ({ n, sum }) => expect(add(n, n)).toBe(sum))',
    'let sum\nit("a", () => expect(sum).toBe(four))\nbeforeEach(() => { sum = add(2, 2) })\nconst four = 4',
    'const sums = []\ndescribe("a", () => {\n  afterAll(() => expect(sums).toEqual([4]))\n  beforeAll(async () => sums.push(add(2, 2)))\n})',
    'it("a", async () => { await expect((async () => add(2, 2))()).resolves.toBe(4) })',
    'it("a", (done) => { setTimeout(() => { assert.equal(add(2, 2), 4); done() }, 50) })',
    'it("a", function (done) { this.timeout(9); if (add(2, 2) !== 4) return done(new Error("sum")); done() })',
    'test("a", (t, done) => { setTimeout(() => { t.assert.equal(add(2, 2), 4); done() }) })',
    'import test from "node:test"\ntest("a", async (t) => { await t.test("b", (t) => { t.test("c", () => assert.equal(add(2, 2), 4)) }) })',
    'let sum\nawait test("a", { timeout: 5 }, (t) => { t.plan(1); sum = 1; assert(sum) })\nassert.equal(add(2, 2), sum + 3)',
    'const expect = (got) => ({ toBe(want) { if (got !== want) throw new Error() } })\nexpect(add(2, 2)).toBe(4)',
    'for (const test of [{ run: () => add(2, 2) }]) assert.equal(test.run(), 4)',
  ])('%j', async (tests) => {
    expect(await statuses(tests, RIGHT)).toEqual(['pass']);
    expect(await statuses(BESIDE + tests, RIGHT, WRONG, THROWING)).toEqual(['pass', 'fail', 'fail']);
  });

  test.each([
    'expect(() => add(2, 2)).toThrow(RangeError)',
    'expect(() => { add(2, 2) }).toThrow("two")',
    'it("a", () => expect(async () => add(2, 2)).rejects.toThrow(/not two/))',
    'try { add(2, 2) } catch (error) { assert(error instanceof RangeError) }',
    'it("a", () => { expect.assertions(1); for (const n of [2]) try { add(n, n) } catch { expect(n).toBe(2) } })',
    'let threw = false\ntry { add(2, 2) } catch { threw = true }\nif (!threw) throw new Error()',
  ])('%j', async (tests) => {
    expect(await statuses(BESIDE + tests, THROWING, RIGHT)).toEqual(['pass', 'fail']);
  });

  test.each([
    'it("a", (done) => add(2, 2, (sum) => { expect(sum).toBe(4); done() }))',
    'it("a", (done) => { add(2, 2, (sum) => { if (sum !== 4) throw new Error(); done() }) })',
    'add(2, 2, (sum) => { if (sum !== 4) throw new Error() })',
  ])('%j', async (tests) => {
    const later = (sum) => `const add = (a, b, back) => { setTimeout(() => back(${sum})) }`;
    expect(await statuses(tests, later('a + b'), later(5), adding(''))).toEqual(['pass', 'fail', 'fail']);
  });

  test('a helper that is given with the signature', async () => {
    const signature =
      'const assert = require("assert")\nfunction same(a, b) { assert.equal(a, b) }\nadd(a, b)';
    const tests = `${BESIDE}same(add(2, 2), 4)`;
    expect((await check(tests, RIGHT, signature)).status).toBe('pass');
    expect((await check(tests, WRONG, signature)).score).toBe(0.5);
  });

  test('a result in a comment, of a function that the answer made', async () => {
    const tests = 'const next = add(1, 1)\nnext() // 1\nnext() // 2';
    expect(await statuses(tests, adding('return () => a++'), adding('return () => a'))).toEqual([
      'pass',
      'fail',
    ]);
  });

  test('a promise is not taken for true', async () => {
    expect((await check('assert(add(2, 2))', `async ${adding('return false')}`)).feedback).toContain(
      'a Promise',
    );
  });

  test.each([
    ['expect(add(2, 2)).toBe(4)', 'add(2, 2) returned 5, expected 4'],
    ['expect(add(2, 2)).not.toBe(5)', 'add(2, 2) returned 5, expected anything but 5'],
    ['if (add(2, 2) !== 4) throw new Error()', 'add(2, 2) returned 5, expected 4'],
    [
      'await expect(Promise.resolve(add(2, 2))).resolves.toBeLessThan(5)',
      'add(2, 2) returned 5, expected less than 5',
    ],
    [
      'expect(() => add(2, 2)).toThrow()',
      'add(2, 2) returned 5, which fails the test expect(() => add(2, 2)).toThrow()',
    ],
  ])('%s fails alone, and says why', async (tests, said) => {
    expect((await check(`${tests}\n${BESIDE}`, WRONG)).feedback).toBe(`Passed 1 of 2 tests.\n${said}`);
  });
});

describe('is refused', () => {
  test.each([
    ['add(2, 2)', /nothing checks its result/],
    ['add(2, 2) // five', /comment is not clearly a result/],
    ['add(2, 2) // => 5 or so', /comment is not clearly a result/],
    ['const pair = [2, 2]; add(pair) // [4]', /comment is not clearly a result/],
    ['add(2, 2, (sum) => console.log(sum)); assert(add(1, 1))', /nothing checks its result/],
    ['assert(add(2, 2)) // 5', /comment is not clearly a result/],
    ['add(2, 2)\n// Expected: 5\nadd(1, 1) => 2', /comment is not clearly a result/],
    ['assert(add(2, 2) === 5 ? "ok" : "wrong")', /always true/],
    ['assert([2].map((n) => add(n, n) === 5))', /always true/],
    ['console.log(add(0, 0), "should be 5")', /only prints/],
    ['console.log(add(2, 2))', /only prints/],
    ['console.log(add(2, 2), "should be 5")', /only prints/],
    ['console.log(add(2, 2) === 5 ? "ok" : "wrong")', /only prints/],
    ['if (add(2, 2) !== 5) console.error("wrong")', /nothing checks its result/],
    ['add(2, 2) === 5 || console.error("wrong")', /nothing checks its result/],
    ['const sum = add(2, 2); console.log(sum)', /nothing checks its result/],
    ['const ok = [2].every((n) => add(n, n) === 5)', /nothing checks its result/],
    ['const same = (a, b) => console.log(a === b ? "ok" : "no"); same(add(2, 2), 5)', /nothing checks/],
    ['function testAdd() { return add(2, 2) === 5 } testAdd()', /nothing checks its result/],
    ['try { add(2, 2); throw new Error("no throw") } catch {}', /nothing checks its result/],
    ['add(2, 2).should.equal(5)', /nothing checks its result/],
    ['function testAdd() { assert.equal(add(2, 2), 5) }', /testAdd is never called/],
    ['const testAdd = () => expect(add(2, 2)).toBe(5)', /testAdd is never called/],
    ['function testAdd() { assert.equal(add(2, 2), 5) } module.exports = { testAdd }', /never ran/],
    ['const cases = [[2, 2, 5]]', /cases is never used/],
    ['const cases = [2]; for (let i = 0; i < cases.lenght; i++) assert.equal(add(i, i), 5)', /never ran/],
    ['const slow = false; if (slow) assert.equal(add(2, 2), 5)', /never ran/],
    ['it("a", () => { return; assert.equal(add(2, 2), 5) })', /never ran/],
    ['assert(add(2, 2), 5)', /only a message/],
    ['console.assert(add(2, 2), [5])', /only a message/],
    ['assert.ok(add(2, 2), "5")', /only a message/],
    ['assert(add("a", "b"), "ba")', /takes "ba" for a message/],
    ['for (const [n, sum] of [[2, 5]]) assert(add(n, n), sum)', /takes 5 for a message/],
    ['assert(add(2, 2)) => 5', /inside its brackets/],
    ['assert(add(2, 2) === 5 || 6)', /always true/],
    ['function check(candidate) { assert.equal(candidate(2, 2), 5) }', /check is never called/],
    ['const sum = add(2, 2); assert(sum); console.log(sum, "expected 5")', /only prints/],
    ['const sum = add(2, 2); assert(sum); Object.is(sum, 5)', /nothing checks its result/],
    ['const sum = add(2, 2); sum.should.equal(5)', /should style/],
    ['assert(() => add(2, 2) === 5)', /always true/],
    ['assert("add(2, 2) === 5")', /always true/],
    ['let sum = add(2, 2); assert(sum = 5)', /assigns/],
    ['assert(5 < add(2, 2) < 9)', /does not chain/],
    ['assert(add(2, 2) !== [4])', /no value is identical/],
    ['assert.throws(add(2, 2))', /write \(\) => add/],
    ['expect(add(2, 2)).toThrow()', /write \(\) => add/],
    ['expect(add(2, 2) === 5)', /needs a matcher/],
    ['expect(add(2, 2)).toBeFalsy', /needs a matcher/],
    ['expect(add(2, 2)).toBe()', /toBe needs a value/],
    ['expect(add(2, 2)).toBeTruthy(5)', /takes no value/],
    ['expect(add(2, 2)).toBe([4])', /use toEqual/],
    ['expect(add(2, 2)).toMatchSnapshot()', /matcher toMatchSnapshot is not available/],
    ['expect(add(2, 2)).to.equal(5)', /matcher to.equal is not available/],
    ['import { vi } from "vitest"; assert(add(vi.fn()))', /vi.fn from that module is not available/],
    ['test("a", (t) => t.is(add(2, 2), 5))', /t.is is not available/],
    ['it("a", () => add(2, 2) === 5)', /holds no assertion/],
    ['it("a")', /no function/],
    ['it("a", (done) => assert(add(2, 2)))', /never calls done/],
    ['it.skip("a", () => assert.equal(add(2, 2), 5))', /skipped/],
    ['xit("a", () => assert.equal(add(2, 2), 5))', /skipped/],
    ['test("a", { skip: true }, () => assert.equal(add(2, 2), 5))', /skipped/],
    ['test.each([])("a", (n) => assert(add(n)))', /table is empty/],
    ['test.failing("a", () => assert.equal(add(2, 2), 4))', /test.failing is not available/],
  ])('%s', async (tests, reason) => {
    const error = await check(BESIDE + tests, RIGHT).catch((caught) => caught);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(/^The test on line 2, /);
    expect(error.message.split('is broken')[1]).toMatch(reason);
  });

  test('an assert of its own that only prints', async () => {
    const tests = 'function assert(ok) { if (!ok) console.log("wrong") }\nassert(add(2, 2) === 5)';
    await expect(check(tests, RIGHT)).rejects.toThrow(/line 1.*never throws/);
  });
});

describe('is left as it is', () => {
  test.each([
    '// add(2, 2) => 5\nconsole.log("All done") // 5',
    'const sum = add(2, 2) // returns the sum\nconsole.log(sum) // to debug\nassert(sum === 4)',
    'const pair = [2, 2]\nadd(...pair) // warms it up\nadd(1, 1)\nassert(add(...pair) > 0, "positive")',
    'assert(add(2, 2), "it gives something"); console.assert(add(2, 2) === 4, { got: 4 })',
    'assert(add(2, 2)) // => true\nassert(add(1, 1)) // should be positive',
    'function close(a, b) { assert(Math.abs(a - b) < 1e-9) }',
    'for (const [n, throws] of [[2]]) if (throws) assert.throws(() => add(n)); else assert(add(n, n))',
    'for (const digit of String(add(0, 0)).slice(1)) assert(digit < add(5, 5))',
    'it("a", () => { const sum = add(0, 0); if (sum === 0) return; assert(sum > 0) })',
    'try { add(2, 2) } catch (error) { assert.fail(error) }',
    'try { add(2, 2) } catch (error) { expect(error).toBeUndefined() }',
    'let odd = false\nif (add(2, 2) % 2) { odd = true }\nif (odd) assert(add(1, 1) === 3)',
    'function model(n) { if (n < 0) throw new RangeError(); return n + n }\nassert.throws(() => add(model(-1)))',
  ])('%j', async (tests) => {
    expect(await statuses(BESIDE + tests, RIGHT)).toEqual(['pass']);
  });

  test.each([
    'let tries = 0\nconst flaky = () => { if (++tries < 2) throw new Error() }\nadd(flaky) => "again"',
    'assert.equal(add((n) => { if (n === 1) throw new Error() }), "again")',
  ])('a function that throws on purpose: %j', async (tests) => {
    expect(await statuses(tests, adding('try { a(1) } catch { return "again" }'))).toEqual(['pass']);
  });
});

describe('the answer', () => {
  test.each(['assert(a > 0)', 'expect(a).toBe(2)', 'test("a", () => {})', 'describe()'])(
    'has no %s',
    async (call) => {
      expect((await check('add(2, 2) => 4', adding(`${call}; return a + b`))).feedback).toMatch(
        /threw ReferenceError/,
      );
    },
  );

  test.each([`${RIGHT}\nadd.unit = missing`, 'const add = (a, b) => a + b, sum = add(x, y)'])(
    'fails if it would throw when pasted: %j',
    async (answer) => {
      expect((await check(BESIDE, answer)).feedback).toMatch(/ReferenceError.* outside the function add/);
    },
  );

  test('gets no verdict if it needs another module', async () => {
    expect(await statuses(BESIDE, adding('return require("lodash").add(a, b)'))).toEqual(['unknown']);
  });

  test('may import an assert, which throws and is no test', async () => {
    const answer = `import assert from "node:assert"\n${adding('assert(a > 0); console.assert(false); return a + b')}`;
    expect(
      await check('add(2, 2) => 4\nassert.throws(() => add(0), { code: "ERR_ASSERTION" })', answer),
    ).toMatchObject({ status: 'pass' });
    expect((await check('add(2, 2) => 4\nadd(0, 1) => 1', answer)).feedback).toMatch(
      /1 of 2 tests.\nadd\(0, 1\) threw AssertionError/,
    );
  });
});

test("the matchers agree with Vitest's", () => {
  const value = fc.anything({
    maxDepth: 2,
    maxKeys: 2,
    key: fc.constantFrom('a', 'b'),
    values: [fc.constantFrom(0, -0, 1, 1.001, NaN, 'a', 'ab', null, undefined)],
  });
  const [number, text] = [fc.constantFrom(0, 1, 1.001, 1.01, Infinity), fc.constantFrom('a', 'ab', 'a.b')];
  const [list, object] = [
    fc.array(value, { maxLength: 2 }),
    fc.dictionary(fc.constantFrom('a', 'b'), value, { noNullPrototype: true }),
  ];
  const thrower = fc.constantFrom(
    () => {},
    () => JSON.parse('ab'),
  );
  const cases = [
    [/Than|CloseTo/, number, number],
    [/MatchObject/, object, object],
    [/Match$/, text, text],
    [/Contain$/, list, text],
    [/ContainEqual/, list, value],
    [/Length/, list, fc.nat(2)],
    [/Property/, object, text],
    [/TypeOf/, value, fc.constantFrom('number', 'object')],
    [/InstanceOf/, value, fc.constantFrom(Array, Object)],
    [/OneOf/, value, fc.array(value, { minLength: 1, maxLength: 2 })],
    [/Satisfy/, value, fc.constant(Array.isArray)],
    [/Throw/, thrower, fc.constantFrom(SyntaxError, TypeError, 'JSON', /none/, undefined)],
    [/./, value, value],
  ];
  let passed;
  const ours = makeExpect(() => (result) => (passed = result), deepEqual);
  for (const matcher of Object.keys(MATCHERS)) {
    const [, actuals, expecteds] = cases.find(([names]) => names.test(matcher));
    const agrees = (actual, expected, negated) => {
      const values = takesValue(matcher) || /Throw/.test(matcher) ? [expected] : [];
      const run = (subject) => (negated ? subject.not : subject)[matcher](...values);
      run(ours(actual));
      try {
        run(expect(actual));
      } catch {
        return !passed;
      }
      return passed;
    };
    fc.assert(
      fc.property(fc.constant(matcher), actuals, expecteds, fc.boolean(), (_, ...rest) => agrees(...rest)),
      { seed: 1, numRuns: 60 },
    );
  }
});
