import type { Purpose } from '../purpose.ts';

export const purpose: Purpose = {
  name: 'Solve a number puzzle',
  check: 'Make 24 from four numbers. Exact fractions check it.',
};
