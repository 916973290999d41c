export interface Example {
  /** Of a recording. */
  id: string;
  label: string;
  /** It describes the recording, and so changes with it. */
  caption: string;
}

/** For the tasks that need a chat model. */
export const EXAMPLES: Example[] = [
  {
    id: 'code',
    label: 'A function from tests',
    caption:
      'Write squeeze, which turns “aaabcc” into “a3bc2”. The 13th attempt passes all four tests, yet turns “aabaa” into “a4b”: a check is as good as its tests.',
  },
  {
    id: 'regex',
    label: 'A regular expression',
    caption:
      'Match versions such as 2.10, but not 1..2. The model picks a pattern’s pieces from a list, and here its first try fits.',
  },
  {
    id: 'word',
    label: 'A word problem',
    caption:
      'Seven buses of 48 seats have 29 empty and 23 teachers. How many pupils? Nothing can check this, so chains of thought vote.',
  },
];
