import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { ENGINE, LOCALES, outcomeOf, WEB } from '../../tests/support/like-node.ts';
import { checkAnswer } from '../check.ts';
import { defaultSandbox } from './default.ts';

const LIMITS = { seconds: 1, megabytes: 64 };
const evaluate = (script) => defaultSandbox().evaluate(script, LIMITS);
const EXPRESSIONS = [...LOCALES, ...WEB, ...ENGINE];
const ALL = `Promise.all([${EXPRESSIONS.map(outcomeOf)}])`;

function inNode(expression, { locale = 'en_US', zone = 'UTC', flags = [] } = {}) {
  const printed = execFileSync(process.execPath, [...flags, '--input-type=module'], {
    input: `console.log(JSON.stringify(await ${expression}))`,
    env: { ...process.env, LC_ALL: `${locale}.UTF-8`, TZ: zone },
  });
  return JSON.parse(printed);
}

describe('as in plain Node', () => {
  const expected = inNode(ALL);

  test.each(EXPRESSIONS.map((each, at) => [each, expected[at]]))('%s', async (expression, value) => {
    expect(await evaluate(outcomeOf(expression))).toEqual({ value });
  });

  test('on a machine with another locale and time zone', () => {
    const script = `(await import('./src/sandbox/default.ts')).defaultSandbox()
      .evaluate(${JSON.stringify(ALL)}, ${JSON.stringify(LIMITS)})`;
    const machine = { locale: 'tr_TR', zone: 'Asia/Kolkata', flags: ['--import=tsx'] };
    expect(inNode(script, machine)).toEqual({ value: expected });
  });

  test('every global of Node, and every member of a built-in, is there or is trapped', async () => {
    const names = inNode(`Object.getOwnPropertyNames(globalThis)`);
    const members =
      inNode(`'Object Array String Number BigInt Math JSON Date RegExp Map Set Promise Symbol Error Intl Reflect Uint8Array URL URLSearchParams TextEncoder TextDecoder'
      .split(' ').flatMap((name) => [name, name + '.prototype'])
      .flatMap((path) => Object.getOwnPropertyNames(eval(path) ?? {}).map((key) => [path, key]))`);
    // Code that is not in a file also gets each of Node's modules as a global.
    const globals = names
      .filter((name) => !process.getBuiltinModule(name))
      .map((name) => ['globalThis', name]);
    const absent = `${JSON.stringify([...globals, ...members])}.filter(([path, key]) => !(key in eval(path)))`;
    expect(await evaluate(absent)).toEqual({ value: [] });
  });
});

describe('what the sandbox lacks', () => {
  test.each([
    ...'fetch process Buffer crypto document self WebSocket Blob Array.fromAsync RegExp.$1'
      .split(' ')
      .map((name) => [`typeof ${name}`, name]),
    ['try { globalThis["fet" + "ch"]() } catch {} for (;;);', 'fetch'],
    ['try { require("fs") } catch {}', 'the module fs'],
    ['import("node:fs").catch(() => 1)', 'the module node:fs'],
    ['Promise.resolve().then(() => AbortController).catch(() => 1)', 'AbortController'],
    ['Array.from({ length: 99 }, (_, at) => at % 9).sort((a, b) => a > b)', 'comparator contradicts itself'],
    ['new Intl.Segmenter().segment("a".repeat(30000))', 'more than 20000 characters'],
    ['URL.canParse("a:" + "b".repeat(2e5))', 'more than 100000 characters'],
  ])('%s ends the script, and is named', async (script, name) => {
    expect(await evaluate(script)).toMatchObject({
      fault: { kind: 'withheld', message: expect.stringContaining(name) },
    });
  });

  test('no progress is noted after it', async () => {
    const script = 'reportProgress("before"); typeof fetch; reportProgress("after")';
    expect(await evaluate(script)).toHaveProperty('fault.progress', 'before');
  });

  test('its name may be given to something else', async () => {
    expect(await evaluate('var self = 1; const process = 2; self + process')).toEqual({ value: 3 });
  });
});

describe('a verdict', () => {
  const grade = (test, body) => checkAnswer('code', `function f(x)\n${test}`, `function f(x) { ${body} }`);
  const ungraded = (name) => ({ correct: false, ungraded: true, reason: expect.stringContaining(name) });

  test.each([
    ['f(1234.5) => "1,234.5"', 'return x.toLocaleString("en-US")', true],
    ['f(1234.5) => "1234.5"', 'return x.toLocaleString("en-US")', false],
    ['f(["a", "B"]) => ["a", "B"]', 'return x.sort((a, b) => a.localeCompare(b))', true],
    ['f(["a", "B"]) => ["B", "a"]', 'return x.sort((a, b) => a.localeCompare(b))', false],
    ['f([2, 1]) => [1, 2]', 'return x.sort((a, b) => a > b)', false],
    ['f("a:b?q=1") => "1"', 'return new URL(x).searchParams.get("q")', true],
    ['f("*") => 5', 'try { atob(x) } catch (error) { return error.code }', true],
    ['f(1) => 1', 'return nowhere', false],
  ])('%s is judged on %s as in Node', async (test, body, correct) => {
    expect(await grade(test, body)).toEqual(correct ? { correct } : { correct, reason: expect.any(String) });
  });

  test('an answer cannot change what the sandbox provides', async () => {
    const body = 'URL.prototype.toString = globalThis.btoa = () => "1"; return `${new URL(x)}` + btoa(x)';
    expect(await grade('f("a:b") => "a:bYTpi"', body)).toEqual({ correct: true });
  });

  test.each([
    ['return Buffer.from([x]).length', 'The code needs Buffer, which the sandbox lacks.'],
    ['try { crypto.randomUUID() } catch {} return 1', 'crypto'],
    ['return typeof fetch === "undefined" ? 1 : 2', 'fetch'],
    ['process.exit(0)', 'process'],
    ['return Math.max(...Array(1e5).fill(x))', '65,534 arguments'],
    ['return Number(2n ** 2000000n > 0n)', 'BigInt'],
  ])('is withheld from %s', async (body, name) => {
    expect(await grade('f(1) => 1', body)).toEqual(ungraded(name));
  });

  test.each([
    ['(answer) => answer === (1e3).toLocaleString()', { correct: true }],
    ['(answer) => /^[[0-9,]--[2-9]]+$/v.test(answer)', { correct: true }],
    ['(answer) => { console.table(answer); return true }', { correct: true }],
    ['(answer) => { try { fetch(answer) } catch {} return true }', ungraded('check function needs fetch')],
    ['(answer) => { console.assert(false); return true }', ungraded('console.assert')],
  ])('of the check function %s', async (check, expected) => {
    expect(await checkAnswer('open', 'How many?', '1,000', { taskOptions: { check } })).toEqual(expected);
  });
});
