import type { Purpose } from '../purpose.ts';

export const purpose: Purpose = {
  name: 'Ask a question',
  check: 'A check that you write tests the answer, or else the model rates it.',
};
