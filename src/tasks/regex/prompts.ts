import { clipped } from '../../errors.ts';
import type { Question } from '../../search/world.ts';
import { writeStrings } from '../fields.ts';
import { template, type Templates } from '../prompts.ts';
import type { RegexProblem } from './problem.ts';

/** More would crowd a small model's context. Feedback names any example that is missed. */
export const MAX_SHOWN_EXAMPLES = 4;
const MAX_SHOWN_CHARACTERS = 80;

export const shown = (text: string): string => JSON.stringify(clipped(text, MAX_SHOWN_CHARACTERS));

export const listed = (examples: readonly string[]): string =>
  examples.slice(0, MAX_SHOWN_EXAMPLES).map(shown).join(', ');

export function showProblem({ description, match, reject }: RegexProblem, anywhere = false): string {
  return [
    description,
    anywhere ? 'The match may be any part of the string.' : '',
    match.length > 0 ? `Match: ${listed(match)}` : '',
    reject.length > 0 ? `Reject: ${listed(reject)}` : '',
  ]
    .filter(Boolean)
    .join('\n');
}

export function askForPiece(description: string, pattern: string, rests: readonly string[]): Question {
  const next = clipped(rests.find((rest) => rest !== '') ?? '', 12);
  return { template: 'piece', state: `${description}\nSo far: ^${pattern}\nNext: ${writeStrings([next])}` };
}

export function askForCondition(description: string, pattern: string, accepted: string): Question {
  return {
    template: 'piece',
    state: `${description}\nSo far: ^${pattern}$\nReject: ${writeStrings([accepted])}`,
  };
}

const CODE = 'Two or more capitals, a dash, then 1 to 3 digits.';
const NAME = 'Lowercase letters and digits, at most 9. It must not contain "zz".';

export const PROMPTS: Templates = {
  answer: template(
    'Write a short, general regular expression that fits the description. Reply with the pattern only.',
    [
      [
        showProblem({ description: CODE, match: ['AB-7', 'XYZ-420'], reject: ['A-7', 'AB-1234'] }),
        '^[A-Z]{2,}-[0-9]{1,3}$',
      ],
      [
        showProblem({ description: NAME, match: ['q7a', 'z4z'], reject: ['azz1', 'Ab'] }),
        '^(?!.*zz)[a-z0-9]{1,9}$',
      ],
      [
        showProblem({
          description: 'A list of words with commas between them.',
          match: ['ab', 'Xy,q,rst'],
          reject: ['ab,', 'a;b'],
        }),
        '^[A-Za-z]+(,[A-Za-z]+)*$',
      ],
    ],
  ),
  piece: template(
    'A regular expression is written piece by piece. Reply with the next piece, as the description gives it.',
    [
      [askForPiece(CODE, '', ['XYZ-420']).state, '[A-Z]{2,}'],
      [askForPiece(CODE, '[A-Z]{2,}-', ['420']).state, '[0-9]{1,3}'],
      [askForPiece(NAME, '', ['q7a']).state, '[a-z0-9]{1,9}'],
      [askForCondition(NAME, '[a-z0-9]{1,9}', 'azz1').state, '(?!.*zz)'],
    ],
  ),
};
