import type { Purpose } from '../purpose.ts';

export const purpose: Purpose = {
  name: 'Write a pattern',
  check: 'Every regular expression runs on the strings that you give.',
};
