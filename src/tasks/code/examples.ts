import { writeCodeProblem } from './problem.ts';

export const CODE_EXAMPLES: readonly string[] = [
  {
    description:
      'Shorten a text by writing each run of one character as the character and the length of the run. A run of one gets no number.',
    signature: 'function squeeze(text)',
    tests: [
      'squeeze("aaabcc") => "a3bc2"',
      'squeeze("abc") => "abc"',
      'squeeze("zzzz") => "z4"',
      'squeeze("") => ""',
    ],
  },
  {
    description: 'Split a list into pieces of the given size, in order. The last piece may be shorter.',
    signature: 'function chunk(items, size)',
    tests: [
      'assert.deepStrictEqual(chunk([1, 2, 3, 4, 5], 2), [[1, 2], [3, 4], [5]]);',
      'assert.deepStrictEqual(chunk(["a", "b"], 3), [["a", "b"]]);',
      'assert.deepStrictEqual(chunk([], 4), []);',
    ],
  },
  {
    description:
      'Write a number of seconds as minutes and seconds, with a colon between them. The seconds always have two digits.',
    signature: 'function clock(seconds)',
    tests: ['clock(75) => "1:15"', 'clock(5) => "0:05"', 'clock(600) => "10:00"', 'clock(3725) => "62:05"'],
  },
  {
    description:
      'Return the initials of a name in capitals, each followed by a full stop. Ignore extra spaces.',
    signature: 'const initials = (name) => {',
    tests: [
      'console.assert(initials("ada lovelace") === "A.L.");',
      'console.assert(initials("  Grace  brewster Hopper ") === "G.B.H.");',
      'console.assert(initials("") === "");',
    ],
  },
  {
    description:
      'Return the length of the longest stretch of a list in which each number is larger than the one before it.',
    signature: 'function longestClimb(numbers)',
    tests: ['[1, 2, 3, 1, 2] => 3', '[5, 4, 3] => 1', '[2, 2, 3, 4, 9] => 4', '[] => 0'],
  },
].map(({ tests, ...rest }) => writeCodeProblem({ ...rest, tests: tests.join('\n') }));
