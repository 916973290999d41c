import type { Purpose } from '../purpose.ts';

export const purpose: Purpose = {
  name: 'Solve a word problem',
  check: 'Code redoes every sum, and the solutions vote.',
};
