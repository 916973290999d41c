import type { Purpose } from '../purpose.ts';

export const purpose: Purpose = {
  name: 'Write a JavaScript function',
  check: 'Every attempt runs against your tests, in a sandbox.',
  header: /^(?:(?:export|default|async) )*(?:function\b[ *]*[\w$]+ ?[(<]|(?:const|let) [\w$]+ ?=)/m,
};
