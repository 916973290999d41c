import { InputError, quote } from '../../errors.ts';
import { readRegexProblem, REGEX_FIELDS, writeRegexProblem } from './problem.ts';
import { fieldColumns, joinCells } from '../fields-layout.ts';
import { readStrings, splitFields } from '../fields.ts';
import { type Layout, type ListedTest, SOLUTION_NAMES, solutionIn } from '../layout.ts';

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

/** In quotes, so that spaces show. */
const listed = (strings: string[]): ListedTest[] => strings.map((text) => ({ text: JSON.stringify(text) }));

function vetReference(problem: string, reference: string): void {
  const [shown, held] = [readRegexProblem(problem), readRegexProblem(reference)];
  if (held.match.length + held.reject.length === 0)
    throw new InputError('The reference of a pattern lists held-back strings under "Match:" and "Reject:".');
  const rejected = new Set([...shown.reject, ...held.reject]);
  const both = [...shown.match, ...held.match].find((text) => rejected.has(text));
  if (both !== undefined)
    throw new InputError(`With the held-back strings, ${quote(both)} is listed both to match and to reject.`);
}

export const REGEX_LAYOUT: Layout = {
  columns: {
    ...fieldColumns(REGEX_FIELDS, {
      description: [['desc']],
      match: [spellings(MATCH)],
      reject: [spellings(REJECT)],
    }),
    'hidden match': [heldBack(MATCH)],
    'hidden reject': [heldBack(REJECT)],
    solution: SOLUTION_NAMES,
  },
  problemRoles: ['description', 'match', 'reject'],
  lists: ['match', 'reject', 'hidden match', 'hidden reject'],
  listTests: {
    // A string in both lists is refused once, under the second.
    match: (problem) => listed([...new Set(readStrings(splitFields(REGEX_FIELDS, problem).match ?? ''))]),
    reject: (problem) => listed(readRegexProblem(problem).reject),
  },
  vetReference,
  read(cells) {
    const reference = writeRegexProblem({
      match: cells.list('hidden match'),
      reject: cells.list('hidden reject'),
    });
    return {
      text: joinCells(REGEX_FIELDS, cells),
      reference: reference || undefined,
      solution: solutionIn(cells),
    };
  },
};
