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
    [
      'with constants that only an f-string, a second name or a like-named call shows',
      'A, B = 1, 2\nK = elf(3)\ndef f(n):\n    return f"{K}" * B',
      'A, B = 1, 2\n\n\nK = elf(3)\n\n\ndef f(n):\n    return f"{K}" * B',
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

  test('gets its docstring above a comment at the margin', () => {
    const given = 'def f(n):\n\t"""Doubles."""';
    expect(readPython('def f(n):\n# Twice\n\treturn n', fromSource(given))).toBe(
      `${given}\n# Twice\n\treturn n`,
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

describe('a pasted file', () => {
  const G = 'def g(n):\n    return n';
  const USER = 'def f(n):\n    return g(n) * K';
  const CHECKER = 'def same(a, b):\n    assert a == b';
  const RUNNER = 'def main():\n    assert f(1) == 2\nif __name__ == "__main__":\n    main()';
  const TEST = 'def test_f():\n    assert f(1) == 2';

  test.each([
    ['with helpers below', `${USER}\nK = 2\n${G}\nx = f(1)`, `K = 2\n${G}`, 'x = f(1)'],
    [
      'with a main that prints',
      `${F}\ndef main():\n    print(f(1))\nif __name__ == "__main__":\n    main()`,
      '',
      '',
    ],
    ['with a main that tests', `${F}\n${RUNNER}`, '', RUNNER],
    ['with a checker', `${F}\n${CHECKER}\nsame(f(1), 2)`, '', `${CHECKER}\nsame(f(1), 2)`],
    ['with a test above', `${TEST}\n${F}`, '', TEST],
    ['with a tested helper', `${USER}\n${G}\ng(1) => 1\nf(1) => 2`, G, 'g(1) => 1\nf(1) => 2'],
    ['with an overload', `@overload\ndef f(n: int): ...\n${F}`, '@overload\ndef f(n: int): ...', ''],
  ])('%s', (_, source, helpers, tests) => {
    const problem = fromSource(source);
    expect(problem).toMatchObject({ name: 'f', header: 'def f(n):', helpers, tests });
    expect(readPythonProblem(writePythonProblem(problem))).toEqual(problem);
  });

  test.each([
    'def f(n):\n    """As in:\n    ```python\n    f(1)\n    ```\n    """\n    return n',
    'def f(n):\n\treturn math.sqrt(n)',
    'K = 1\n\n\nK = K + 1\n\n\ndef f(n):\n    return K',
  ])('is its own original: %j', (source) => {
    expect(python.createWorld(source, {}).original.state.answer).toBe(source);
  });

  test('may be indented as a whole', () => {
    const problem = readPythonProblem(
      'Signature:\n    @cache\n    def f(n):\n        return n\nTests:\n    assert f(1)\n    assert f(2)',
    );
    expect(problem).toMatchObject({ header: '@cache\ndef f(n):', tests: 'assert f(1)\nassert f(2)' });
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
