import type { Purpose } from '../purpose.ts';

export const purpose: Purpose = {
  name: 'Study chain arithmetic',
  check: 'A simulated model slips, and the true sums check it.',
};
