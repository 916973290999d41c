import type { Purpose } from '../purpose.ts';

export const purpose: Purpose = {
  name: 'Write a Python function',
  check: 'Real Python runs your asserts, doctests or pytest tests.',
  header: /^[ \t]*(?:async )?def \w+ ?[([]/m,
};
