import { describe, expect, test } from 'vitest';
import { checkAnswer } from '../../check.ts';
import { joinFields, splitFields } from '../fields.ts';
import { python } from './task.ts';

const problemWith = (tests, signature = 'def f(n):') => joinFields(python.fields, { signature, tests });
const grade = (tests, answer, signature) => checkAnswer('python', problemWith(tests, signature), answer);
const RIGHT = 'def f(n):\n    if n < 0:\n        raise ValueError("below zero")\n    return n * 2';
const WRONG = 'def f(n):\n    return n + 7';

describe('tests as people write them', () => {
  test.each([
    ['assert f(1) == 2, "doubles"', 'f(1) returned 8, expected 2'],
    ['assert 3 > f(1)', 'f(1) returned 8, expected less than 3'],
    ['assert f(1) % 4 == 2', 'f(1) returned 8, so f(1) % 4 was 0, expected 2'],
    ['f(1) => 2', 'f(1) returned 8, expected 2'],
    ['1 -> 2  # one', 'expected 2'],
    ['f(-1) => raises ValueError', 'nothing was raised'],
    ['f(1) == 2', 'expected 2'],
    ['print(f(1) == 2)', 'expected 2'],
    ['print(f(1))  # 2', 'expected 2'],
    ['f(1)  # => 2', 'expected 2'],
    ['f(1)  # 2', 'expected 2'],
    ['f(-1)  # should raise ValueError', 'nothing was raised'],
    [
      'class TestF:\n    def setup_class(cls): cls.n = 1\n    def setup_method(self, method): self.m = 2\n    def test_f(self): assert f(self.n) == self.m',
      'expected 2',
    ],
    ['for n in [1]: assert f(n) == 2', 'f(1) returned 8'],
    ['def check(candidate):\n    assert True\n    assert candidate(1) == 2', 'expected 2'],
    ['from mine import f\ndef test_f():\n    assert f(0.1) == pytest.approx(0.2)', 'expected about 0.2'],
    [
      'import pytest\ndef test_f():\n    with pytest.raises(ValueError, match="zero"):\n        f(-1)',
      'f(-1) returned 6',
    ],
    ['@pytest.mark.parametrize("n, m", [(1, 2)])\ndef test_f(n, m):\n    assert f(n) == m', 'expected 2'],
    [
      '@pytest.fixture\ndef one():\n    yield 1\nclass TestF:\n    def test_f(self, one):\n        assert f(one) == 2',
      'expected 2',
    ],
    ['if __name__ == "__main__":\n    assert f(1) == 2', 'expected 2'],
    ['if f(1) != 2:\n    raise Exception("wrong")', 'f(1) returned 8'],
    ['>>> f(1)\n2', 'f(1) gave 8, expected 2'],
    [
      '>>> f(-1)\nTraceback (most recent call last):\nValueError: below zero',
      'expected ValueError: below zero',
    ],
    [
      'import unittest\nclass T(unittest.TestCase):\n    def test_f(self):\n        with self.assertRaises(ValueError):\n            f(-1)\nunittest.main()',
      'ValueError not raised',
    ],
  ])('%s', async (tests, feedback) => {
    expect(python.layout.listTests.tests(problemWith(tests))).toHaveLength(1);
    expect(await grade(tests, RIGHT)).toEqual({ correct: true });
    const { reason } = await grade(tests, WRONG);
    expect(reason).toContain('Passed 0 of 1 test.');
    expect(reason).toContain(feedback);
  });

  test('doctests in the docstring count, beside the others, and either kind of quotes will do', async () => {
    const signature = 'def f(n):\n    """Doubles.\n    >>> f("a")\n    "aa"\n    """';
    expect(await grade('f(1) => 2', 'return n * 2', signature)).toEqual({ correct: true });
    expect((await grade('f(1) => 2', 'return 2', signature)).reason).toContain('Passed 1 of 2 tests.');
  });

  test.each(['assert False', 'pytest.fail("no error")', 'raise Exception("no error")'])(
    'the line %s must not be reached, even under a broad except',
    async (line) => {
      const tests = `try:\n    f(-1)\n    ${line}\nexcept Exception:\n    pass`;
      expect(await grade(tests, RIGHT)).toEqual({ correct: true });
      expect((await grade(tests, WRONG)).reason).toContain('f(-1) returned 6');
    },
  );

  test('an except that only reports a failure does not hide it', async () => {
    const tests =
      'f(1) => 2\ntry:\n    r = f(-2)\n    assert r == -4\nexcept Exception:\n    print("failed")';
    expect((await grade(tests, RIGHT)).reason).toContain('f(-2) raised ValueError');
  });

  test('a loop over an empty result is no fault of the tests', async () => {
    const tests = 'assert f(0) == []\nfor k in f(0):\n    assert k > 0';
    expect(await grade(tests, 'return []')).toEqual({ correct: true });
  });

  test('a pair may have several tuples for arguments', async () => {
    expect(await grade('(1, 2), (3,) => (1, 2, 3)', 'return a + b', 'def f(a, b):')).toEqual({
      correct: true,
    });
  });

  test('a helper that has tests of its own is tested as a repair has rewritten it', async () => {
    const withStep = (step) => `def g(n):\n    return n + ${step}\ndef f(n):\n    return g(n)`;
    expect(await grade('g(1) => 2\nf(1) => 2', withStep(1), withStep(3))).toEqual({ correct: true });
    expect((await grade('g(1) => 4\nf(1) => 2', withStep(1), withStep(3))).reason).toContain('g(1) was 2');
    expect((await grade('assert f(1) == g(1)', withStep(1), withStep(3))).reason).toContain('expected 4');
  });

  test('the tests know a class as a repair has rewritten it, wherever they import it from', async () => {
    const signature = 'class Bad(Exception):\n    """No good."""\ndef f(n):\n    return n';
    const answer = 'class Bad(Exception):\n    pass\ndef f(n):\n    raise Bad';
    expect(await grade('from errors import Bad\nf(1) => raises Bad', answer, signature)).toEqual({
      correct: true,
    });
  });

  test('an async function is awaited', async () => {
    const answer = 'import asyncio\nasync def f(n):\n    await asyncio.sleep(0)\n    return n';
    expect(
      await grade('import asyncio\nf(1) => 1\nassert asyncio.run(f(2)) == 2', answer, 'async def f(n):'),
    ).toEqual({ correct: true });
  });

  test('the tests go on after a failure or an error, and the score is the share that passed', async () => {
    const world = python.createWorld(
      problemWith(
        'def test_f():\n    assert f(0) == 0\n    assert f(2) == 1\n    assert f(1) == 2\n    assert f(4) == 0.5',
      ),
      {},
    );
    expect(await world.check({ answer: 'def f(n):\n    return 2 // n' })).toEqual({
      status: 'fail',
      score: 0.5,
      feedback:
        'Passed 2 of 4 tests.\nf(0) raised ZeroDivisionError: division by zero, expected 0\nf(4) returned 0, expected 0.5',
    });
  });

  test('the tests and the answer share the given classes, and changes to arguments', async () => {
    const signature = 'from dataclasses import dataclass\n@dataclass\nclass P:\n    x: int\ndef f(ps):';
    expect(
      await grade('ps = []\nf(ps)\nassert ps == [P(1)]', 'def f(ps):\n    ps.append(P(1))', signature),
    ).toEqual({ correct: true });
  });

  test.each([
    ['assert (f(1) == 2, "doubles")', 'a tuple is always true'],
    ['assert f(1), 2', 'stands as the message'],
    ['print(f(1))', 'nothing checks what it prints'],
    ['f(1)', 'nothing checks its result'],
    ['f(1) should be 2', 'does not parse'],
    ['f(1) =>', 'no result'],
    ['f(1)  # should be two\nf(3) => 6', 'no result'],
    ['isinstance(f(1), int)', 'nothing checks its result'],
    ['r = f(1)\nif r != 2: print("wrong")', 'only prints'],
    ['def verify():\n    for n in [1]: assert f(n) == 2', 'never ran'],
    ['@pytest.fixture(autouse=True)\ndef one(): pass', 'autouse is not supported'],
    ['assert g(1) == 2', 'g is not defined'],
    ['def verify(): assert f(1) == 2', 'never ran'],
    ['def test_f(): return f(1) == 2', 'returns its result'],
    ['def f(n): return 2', 'replaces f'],
    ['@pytest.mark.skip\ndef test_f(): assert f(1) == 2', 'would not count'],
    ['def test_f(mocker): assert f(1) == 2', 'no fixture named mocker'],
  ])('%s is refused', async (line, reason) => {
    await expect(grade(`f(2) => 4\n${line}`, RIGHT)).rejects.toThrow(new RegExp(`line [23], .*${reason}`));
  });

  test.each([
    ['def f(n)\n    return n +', 'SyntaxError'],
    ['import numpy\ndef f(n):\n    return 2', 'Only the standard library'],
    ['def g(n):\n    return 2', 'does not define the function f'],
  ])('the answer %s is told its fault', async (answer, reason) => {
    expect((await grade('f(1) => 2', answer)).reason).toContain(reason);
  });

  test('with no test, an answer is not graded', async () => {
    expect(await grade('', RIGHT)).toMatchObject({ correct: false, ungraded: true });
  });
});

describe('trying an answer', () => {
  const [problem, context] = [problemWith('f(3) => 6'), { options: {} }];
  const { run, withTest, hasTest, prober } = python.tryout;

  test('it runs on typed arguments, whose result can become a test', async () => {
    expect(await run(problem, RIGHT, '4', context)).toEqual({ input: 'f(4)', result: '8' });
    expect(await run(problem, RIGHT, 'f(-1)', context)).toMatchObject({
      result: 'It raised ValueError: below zero',
    });
    await expect(run(problem, RIGHT, 'abc', context)).rejects.toThrow('Put text in quotes');
    const fields = splitFields(python.fields, problem);
    expect(hasTest(joinFields(python.fields, withTest(fields, 'f(-1)', 'raises')), 'f( -1 )')).toBe(true);
    expect(() => withTest(fields, 'f(3)', '7')).toThrow('has a test already');
    expect(() => withTest(fields, 'f(4)', 'eight')).toThrow('not a Python value');
  });

  test('further calls change one argument of the user’s, and are spelt as Python', async () => {
    const leads = { rivals: [RIGHT], nearMisses: [], written: [] };
    const inputs = await prober.furtherInputs(problemWith('f([1], True, (2,), k=None) => 1'), leads);
    expect(inputs.map(({ text }) => text)).toEqual(
      expect.arrayContaining(['f([], True, (2,), k=None)', 'f([1], False, (2,), k=None)']),
    );
  });

  test('a probe goes on past an endless call', async () => {
    const answer = 'def f(n):\n    while n == 1: pass\n    return {6 // n}';
    const results = await prober.runAll(problem, answer, ['f(2)', 'f(1)', 'f(0)'], {
      options: { seconds: 2 },
    });
    expect(results).toEqual(['{3}', 'takes too long', 'raises']);
  });
});
