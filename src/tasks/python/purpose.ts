import type { Purpose } from '../purpose.ts';
import { isPythonDef } from './is-def.ts';

export const purpose: Purpose = {
  name: 'Write a Python function',
  check: 'Real Python runs your asserts, doctests or pytest tests.',
  hasFunction: isPythonDef,
};
