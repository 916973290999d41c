import type { Purpose } from '../purpose.ts';

export const purpose: Purpose = {
  name: 'Ask about a table',
  check: 'SQLite runs each query on your file, and the results vote.',
};
