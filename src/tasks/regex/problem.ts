import { InputError, quote } from '../../errors.ts';
import {
  type Field,
  type FieldValues,
  joinFields,
  readStrings,
  splitFields,
  writeStrings,
} from '../fields.ts';
import { ARROW } from './extract/arrow.ts';
import { type Extraction, linesOf, readExtraction, writeExtraction } from './extract/extraction.ts';

export interface Examples {
  match: string[];
  reject: string[];
}

export interface RegexProblem extends Examples {
  description: string;
  /** Set where the pattern must capture or replace as well as match. */
  extraction?: Extraction;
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
  {
    name: 'groups',
    label: 'Expected groups',
    aliases: ['Groups', 'Captures', 'Capture', 'Extract'],
    mark: ARROW,
    help: 'To extract: a line and what each group should hold, such as 2024-01 => year: 2024, month: 01',
    kind: 'strings',
  },
  {
    name: 'replacements',
    label: 'Expected replacements',
    aliases: ['Replacements', 'Replacement', 'Replace'],
    mark: ARROW,
    help: 'To replace: a line and what it should become, such as 2024-01 => 01/2024',
    kind: 'strings',
  },
];

export function fieldsOf({
  description = '',
  match = [],
  reject = [],
  extraction,
}: Partial<RegexProblem>): FieldValues {
  return {
    description,
    match: writeStrings(match),
    reject: writeStrings(reject),
    ...(extraction && { [extraction.kind]: writeExtraction(extraction) }),
  };
}

/** Also spells a problem's `reference`: examples held back from the search, with no description. */
export const writeRegexProblem = (problem: Partial<RegexProblem>): string =>
  joinFields(REGEX_FIELDS, fieldsOf(problem));

/** Every string that a test is about. */
export const testedStrings = ({ match, reject, extraction }: RegexProblem): string[] => [
  ...linesOf(extraction),
  ...match,
  ...reject,
];

export function readFields({ description = '', ...lists }: Partial<FieldValues>): RegexProblem {
  const { extraction, unmatched } = readExtraction(lists);
  const match = new Set(readStrings(lists.match ?? ''));
  const reject = new Set([...readStrings(lists.reject ?? ''), ...unmatched]);
  const both = [...match, ...linesOf(extraction)].find((example) => reject.has(example));
  if (both !== undefined) throw new InputError(`${quote(both)} is listed both to match and to reject.`);
  return { description, match: [...match], reject: [...reject], ...(extraction && { extraction }) };
}

export function readRegexProblem(text: string): RegexProblem {
  const problem = readFields(splitFields(REGEX_FIELDS, text));
  if (problem.description === '' && testedStrings(problem).length === 0) {
    throw new InputError('Describe the pattern, or list strings under "Match:" and "Reject:".');
  }
  return problem;
}

/** The problem with the tests of its reference added. Throws an `InputError` if those could grade no answer. */
export function withReference(text: string, reference: string): RegexProblem {
  const [shown, held] = [readRegexProblem(text), readRegexProblem(reference)];
  if (testedStrings(held).length === 0)
    throw new InputError('The reference of a pattern lists held-back strings under "Match:" and "Reject:".');
  if (held.extraction && held.extraction.kind !== shown.extraction?.kind)
    throw new InputError(`The reference states ${held.extraction.kind}, so the problem must state some too.`);
  const rejected = new Set([...shown.reject, ...held.reject]);
  const both = [shown, held]
    .flatMap(({ match, extraction }) => [...match, ...linesOf(extraction)])
    .find((example) => rejected.has(example));
  if (both !== undefined)
    throw new InputError(`With the held-back strings, ${quote(both)} is listed both to match and to reject.`);
  const [own, added] = [fieldsOf(shown), fieldsOf(held)];
  const lists = Object.entries(own).map(([name, list]): [string, string] => [
    name,
    `${list}\n${added[name] ?? ''}`,
  ]);
  return readFields({ ...Object.fromEntries(lists), description: shown.description });
}
