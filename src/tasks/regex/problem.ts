import { InputError, quote } from '../../errors.ts';
import { type Field, joinFields, readStrings, splitFields, writeStrings } from '../fields.ts';

export interface Examples {
  match: string[];
  reject: string[];
}

export interface RegexProblem extends Examples {
  description: string;
}

const STRINGS_HELP =
  'One a line. Put a string in double quotes if it is empty, or starts or ends with a space.';

export const REGEX_FIELDS: readonly Field[] = [
  { name: 'description', label: 'Description', help: 'What the pattern should match.', kind: 'text' },
  {
    name: 'match',
    label: 'Match',
    aliases: ['Matches', 'Should match', 'Must match', 'Accept'],
    help: STRINGS_HELP,
    kind: 'strings',
  },
  {
    name: 'reject',
    label: 'Reject',
    aliases: ['Rejects', 'Should not match', 'Must not match', 'No match'],
    help: STRINGS_HELP,
    kind: 'strings',
  },
];

/** Also spells a problem's `reference`: examples held back from the search, with no description. */
export function writeRegexProblem({ description, match = [], reject = [] }: Partial<RegexProblem>): string {
  return joinFields(REGEX_FIELDS, { description, match: writeStrings(match), reject: writeStrings(reject) });
}

export function readRegexProblem(text: string): RegexProblem {
  const { description = '', ...lists } = splitFields(REGEX_FIELDS, text);
  const [match, reject] = [new Set(readStrings(lists.match ?? '')), new Set(readStrings(lists.reject ?? ''))];
  const both = [...match].find((example) => reject.has(example));
  if (both !== undefined) throw new InputError(`${quote(both)} is listed both to match and to reject.`);
  if (description === '' && match.size + reject.size === 0) {
    throw new InputError('Describe the pattern, or list strings under "Match:" and "Reject:".');
  }
  return { description, match: [...match], reject: [...reject] };
}
