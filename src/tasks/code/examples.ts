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
  {
    description:
      'Turn a title into a slug for an address: lower-case words of letters and digits, joined by single hyphens.',
    signature: 'function slugify(title: string): string',
    tests: [
      'slugify("Hello, World!") => "hello-world"',
      'slugify("  Top 10   tips ") => "top-10-tips"',
      'slugify("Before -- after") => "before-after"',
      'slugify("") => ""',
    ],
  },
  {
    description: 'Return the number of seconds in a duration of hours, minutes and seconds, such as "1h30m".',
    signature: String.raw`function parseDuration(text) {
  const seconds = { h: 3600, m: 60, s: 1 };
  let total = 0;
  for (const [, amount, unit] of text.matchAll(/(\d)([hms])/g)) {
    total += Number(amount) * seconds[unit];
  }
  return total;
}`,
    tests: [
      'parseDuration("2h") => 7200',
      'parseDuration("1h30m") => 5400',
      'parseDuration("45s") => 45',
      'parseDuration("") => 0',
    ],
  },
  {
    description: 'Return the median of a list of numbers, and leave the list as it is.',
    signature: `function median(numbers) {
  const sorted = [...numbers].sort();
  const middle = Math.floor(sorted.length / 2);
  return sorted.length % 2 ? sorted[middle] : (sorted[middle - 1] + sorted[middle]) / 2;
}`,
    tests: ['median([3, 1, 2]) => 2', 'median([10, 9, 2]) => 9', 'median([1, 20, 3, 100]) => 11.5'],
  },
].map(({ tests, ...rest }) => writeCodeProblem({ ...rest, tests: tests.join('\n') }));
