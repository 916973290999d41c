import { describe, expect, test } from 'vitest';
import { fromSource, readPythonProblem, writePythonProblem } from './problem.ts';
import { showProblem } from './prompts.ts';
import { pythonStop, readPython } from './reply.ts';
import { python } from './task.ts';

const fenced = (code) => `\`\`\`python\n${code}\n\`\`\``;
const F = 'def f(n):\n    return n * 2';

describe('a reply', () => {
  const problem = fromSource('def f(n):');

  test.each([
    ['fenced', `Here it's done:\n${fenced(F)}\nIt doubles (n.`, F],
    ['bare, among prose', `Here's how (roughly:\n\n${F}\n\nThis doubles it.`, F],
    ['with examples', fenced(`${F}\n\n# Example\nx = f(2)\nprint(x)\nassert x == 4`), F],
    ['with a main block', fenced(`${F}\n\nif __name__ == "__main__":\n    print(f(int(input())))`), F],
    ['with tests', fenced(`import pytest\n${F}\n\ndef test_f():\n    assert f(1) == 2`), F],
    ['cut off in its fence', `\`\`\`python\n${F}`, F],
    ['corrected', `${fenced('def f(n):\n    return 1')}\nOr:\n${fenced(F)}\n${fenced('def f(n): ...')}`, F],
    ['a body', '    return n * 2', F],
    ['a body at the margin', fenced('return n * 2'), F],
    [
      'a trimmed body',
      'if n:\n        return 1\n    return 0',
      'def f(n):\n    if n:\n        return 1\n    return 0',
    ],
    [
      'a loop at the margin',
      'for k in n:\n    pass\nreturn k',
      'def f(n):\n    for k in n:\n        pass\n    return k',
    ],
    [
      'with a helper in another block',
      `${fenced('K = 2\ndef g(n):\n    return K * n')}\n${fenced('def f(n):\n    return g(n)')}`,
      'K = 2\n\n\ndef g(n):\n    return K * n\n\n\ndef f(n):\n    return g(n)',
    ],
    [
      'lacking imports',
      'def f(n: List[int]):\n    return math.sqrt(len(Counter(n)))',
      'import math\nfrom typing import List\nfrom collections import Counter\n\n\ndef f(n: List[int]):\n    return math.sqrt(len(Counter(n)))',
    ],
    [
      'with a parameter named like a module',
      'def f(string):\n    return string.lower()',
      'def f(string):\n    return string.lower()',
    ],
    ['with no code', 'I cannot say.', undefined],
  ])('%s', (_, reply, answer) => {
    expect(readPython(reply, problem)).toBe(answer);
    if (answer) expect(readPython(answer, problem)).toBe(answer);
  });

  test('gets the given imports, helpers and docstring', () => {
    const given =
      'from fractions import Fraction\n\n\ndef g(n):\n    return n\n\n\ndef f(n: Fraction):\n    """Doubles."""';
    expect(readPython(fenced('def f(n: Fraction):\n    return g(n)'), fromSource(given))).toBe(
      `${given}\n    return g(n)`,
    );
  });

  test('is whole once its fence has closed on the function', () => {
    const { isWhole } = pythonStop(problem);
    expect([`${fenced(F)}\n`, `${F}\nprint(f(1))\n`].map(isWhole)).toEqual([true, true]);
    expect([`\`\`\`python\n${F}\n`, `${fenced('def g():\n    return 1')}\n`].map(isWhole)).toEqual([
      false,
      false,
    ]);
  });
});

describe('a problem', () => {
  test('splits the same with labels and without', () => {
    const problem = readPythonProblem(
      "Double it, if it's whole.\nimport math\ndef f(\n  n: int = {1: 2},\n) -> int\nf(1) => 2",
    );
    expect(problem).toMatchObject({
      description: "Double it, if it's whole.",
      helpers: 'import math',
      header: 'def f(\n  n: int = {1: 2},\n) -> int:',
      tests: 'f(1) => 2',
    });
    expect(readPythonProblem(writePythonProblem(problem))).toEqual(problem);
  });

  test.each(['pass', '...', '# to do', 'raise NotImplementedError()', '"""Doubles."""'])(
    'with the body %s is no repair',
    (body) => {
      expect(python.createWorld(`def f(n):\n    ${body}`, {}).original).toBeUndefined();
    },
  );

  test('with a real body is a repair, whose body only a revision sees', () => {
    const world = python.createWorld(`Doubles.\nSignature:\n${F}\nTests:\nf(1) => 3`, {});
    expect(world.original.state.answer).toBe(F);
    expect(world.statement).toBe('def f(n):\n    """Doubles.\n    f(1) => 3\n    """');
    expect(world.question({ kind: 'direct' }, {}).state).toBe(`${world.statement}\n    return n * 2`);
  });

  test('shows its tests only where the words have no example', () => {
    const tests = 'def check(f):\n    assert f(1) == 2\ncheck(f)';
    expect(showProblem(fromSource('def f(n):', tests))).toBe('def f(n):\n    """assert f(1) == 2\n    """');
    expect(showProblem(fromSource('def f(n):', tests, 'f(2) is 4.'))).not.toContain('assert');
  });

  test('needs a def', () => {
    expect(() => readPythonProblem('function f(n)')).toThrow('needs the def');
  });
});
