import { readRegexProblem, REGEX_FIELDS, writeRegexProblem } from './problem.ts';
import { fieldColumns, joinCells } from '../fields-layout.ts';
import type { Layout } from '../layout.ts';

const MATCH = ['match', 'matching', 'positive', 'pos', 'valid', 'accept', 'accepted', 'good'];
const REJECT = [
  'reject',
  'rejected',
  'negative',
  'neg',
  'invalid',
  'non match',
  'non matching',
  'not match',
  'bad',
];

const spellings = (names: string[]): string[] =>
  names.flatMap((name) => [
    name,
    `${name} examples`,
    `${name} strings`,
    `to ${name}`,
    `strings to ${name}`,
    `should ${name}`,
  ]);
const heldBack = (names: string[]): string[] =>
  spellings(names).flatMap((name) =>
    ['hidden', 'held back', 'held out', 'holdout'].flatMap((mark) => [`${mark} ${name}`, `${name} ${mark}`]),
  );

/** A column with the intended pattern is never read: a search may not see it, and grading has no use for it. */
export const REGEX_LAYOUT: Layout = {
  columns: {
    ...fieldColumns(REGEX_FIELDS, {
      description: [['desc']],
      match: [spellings(MATCH)],
      reject: [spellings(REJECT)],
    }),
    'hidden match': [heldBack(MATCH)],
    'hidden reject': [heldBack(REJECT)],
  },
  problemRoles: ['description', 'match', 'reject'],
  lists: ['match', 'reject', 'hidden match', 'hidden reject'],
  read(cells) {
    const reference = writeRegexProblem({
      match: cells.list('hidden match'),
      reject: cells.list('hidden reject'),
    });
    // Held-back examples that contradict each other would only show once a search had ended.
    if (reference !== '') readRegexProblem(reference);
    return { text: joinCells(REGEX_FIELDS, cells), reference: reference || undefined };
  },
};
