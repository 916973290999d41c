import { InputError } from '../../errors.ts';
import { SANDBOX_OPTIONS } from '../../sandbox/sandbox.ts';
import { wholeAnswerTask } from '../whole-answer.ts';
import { checkPattern } from './check.ts';
import { regexGuide } from './guide/guide.ts';
import { REGEX_LAYOUT } from './layout.ts';
import { readRegexProblem, REGEX_FIELDS, writeRegexProblem } from './problem.ts';
import { PROMPTS, showProblem } from './prompts.ts';
import { patternStop, readAnswer } from './reply.ts';
import { regexTryout } from './tryout.ts';

const EXAMPLES = [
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

export const regex = wholeAnswerTask({
  id: 'regex',
  label: 'Regular expression',
  instructions: 'Write a JavaScript regular expression that matches some strings and rejects others.',
  verified: 'It gets all your examples right. It may still be wrong on other strings.',
  examples: EXAMPLES.map(writeRegexProblem),
  fields: REGEX_FIELDS,
  options: {
    scope: {
      kind: 'choice',
      label: 'What must match',
      help: 'For the whole string, the answer comes between ^ and $.',
      default: 'whole',
      choices: { whole: 'The whole string', anywhere: 'Any part of it' },
    },
    ...SANDBOX_OPTIONS,
  },
  budget: { steps: 32 },
  auto: {
    method: 'repeated-sampling',
    options: { greedyFirst: true, freeEvery: 3, temperature: 1, maxTokens: 120 },
    reason:
      'A small model seldom writes a whole pattern, so two attempts in three pick its pieces from a list.',
  },
  layout: REGEX_LAYOUT,
  prompts: PROMPTS,
  tryout: regexTryout,
  readProblem: (text) => writeRegexProblem(readRegexProblem(text)),
  showProblem: (text, { scope }) => showProblem(readRegexProblem(text), scope === 'anywhere'),
  readAnswer: (reply, text, { scope }) => readAnswer(reply, readRegexProblem(text), scope === 'anywhere'),
  earlyStop: (text) => patternStop(readRegexProblem(text)),
  guide: (text, { scope }) => (scope === 'anywhere' ? undefined : regexGuide(readRegexProblem(text))),
  canPass(text) {
    const { match, reject } = readRegexProblem(text);
    return match.length + reject.length > 0;
  },
  check: (text, answer, context) => checkPattern(readRegexProblem(text), answer, context),
  checkReference(text, answer, context) {
    const [shown, held] = [readRegexProblem(text), readRegexProblem(context.reference)];
    if (held.match.length + held.reject.length === 0) {
      throw new InputError(
        'The reference of a pattern lists held-back strings under "Match:" and "Reject:".',
      );
    }
    const all = {
      ...shown,
      match: [...shown.match, ...held.match],
      reject: [...shown.reject, ...held.reject],
    };
    return checkPattern(all, answer, context);
  },
});
