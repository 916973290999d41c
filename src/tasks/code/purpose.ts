import type { Purpose } from '../purpose.ts';

const HEADER = /^(?:(?:export|default|async) )*(?:function\b[ *]*[\w$]+ ?[(<]|(?:const|let) [\w$]+ ?=)/m;

export const purpose: Purpose = {
  name: 'Write a JavaScript function',
  check: 'Every attempt runs against your tests, in a sandbox.',
  hasFunction: (code) => HEADER.test(code),
};
