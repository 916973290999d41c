import { readFields, writeRegexProblem } from './problem.ts';

const MATCHING = [
  {
    description: 'A version: numbers with dots between them.',
    match: ['1', '2.10', '10.4.127', '3.0.0.1'],
    reject: ['1.', '.5', '1..2', 'v1.2'],
  },
  {
    description: 'An order number: two or three capital letters, a dash, then four or more digits.',
    match: ['PO-1042', 'INV-220871', 'RM-00315', 'QTE-9999'],
    reject: ['P-1042', 'PO-104', 'po-1042', 'INVO-2208', 'PO1042'],
  },
  {
    description:
      'A user name of 3 to 12 lowercase letters, digits or underscores that does not start with a digit.',
    match: ['kit', 'river_42', 'a1b2c3', 'night_owl_77'],
    reject: ['ab', '9lives', 'River', 'far_too_long_a_name', 'a-b'],
  },
  {
    description: 'A colour: "#" and then six hexadecimal digits, in either case.',
    match: ['#1a2b3c', '#FFFFFF', '#09afAF'],
    reject: ['1a2b3c', '#12345', '#1234567', '#12345g'],
  },
];

const EXTRACTING = [
  {
    description: 'A log line: its date, its level and its message.',
    groups: `2024-01-05 ERROR disk full => date: 2024-01-05, level: ERROR, message: disk full
      2023-11-30 INFO user 42 signed in => date: 2023-11-30, level: INFO, message: user 42 signed in
      2024-02-29 WARN slow reply: 3.2 s => date: 2024-02-29, level: WARN, message: slow reply: 3.2 s`,
    reject: 'ERROR disk full',
  },
  {
    description: 'Day first: rewrite each date from year-month-day to day/month/year.',
    replacements: `2024-01-05 => 05/01/2024
      from 2023-11-30 to 2024-02-29 => from 30/11/2023 to 29/02/2024
      call 555-01-23 => call 555-01-23`,
  },
  {
    description:
      'A semantic version: three numbers with dots between them, then perhaps a dash and a pre-release.',
    groups: `1.2.3 => major: 1, minor: 2, patch: 3
      10.0.42-beta => major: 10, minor: 0, patch: 42, pre: beta
      0.9.1-rc.2 => major: 0, minor: 9, patch: 1, pre: rc.2`,
    reject: '1.2\n1.2.3.4\n1.2.3-\nv1.2.3',
  },
];

export const EXAMPLES = [...MATCHING, ...EXTRACTING.map(readFields)].map(writeRegexProblem);
