import { SANDBOX_OPTIONS } from '../../sandbox/sandbox.ts';
import type { Check } from '../../search/events.ts';
import type { CheckContext } from '../check-context.ts';
import { splitFields } from '../fields.ts';
import type { Task } from '../task.ts';
import { type WholeAnswerTask, wholeAnswerTask } from '../whole-answer.ts';
import { checkPattern } from './check.ts';
import { EXAMPLES } from './examples.ts';
import { extractionStop, extracts, readExtractionAnswer } from './extract/answer.ts';
import { checkExtraction } from './extract/check.ts';
import { requireChange } from './extract/extraction.ts';
import { GROUPS_PROMPT, REPLACEMENT_PROMPT, showExtraction } from './extract/prompts.ts';
import { regexGuide } from './guide/guide.ts';
import { REGEX_LAYOUT } from './layout.ts';
import {
  readRegexProblem,
  REGEX_FIELDS,
  type RegexProblem,
  testedStrings,
  withReference,
  writeRegexProblem,
} from './problem.ts';
import { PROMPTS, showProblem } from './prompts.ts';
import { patternStop, readAnswer } from './reply.ts';
import { regexTryout } from './tryout.ts';

const check = (problem: RegexProblem, answer: string, context: CheckContext): Promise<Check> =>
  extracts(problem) ? checkExtraction(problem, answer, context) : checkPattern(problem, answer, context);

const definition: WholeAnswerTask = {
  id: 'regex',
  label: 'Regular expression',
  instructions: 'Write a JavaScript regular expression that matches some strings and rejects others.',
  verified: 'It gets all your examples right. It may still be wrong on other strings.',
  examples: EXAMPLES,
  fields: REGEX_FIELDS,
  options: {
    scope: {
      kind: 'choice',
      label: 'What must match',
      help: 'For the whole string, the answer comes between ^ and $, unless it replaces or its groups lie inside a longer line.',
      default: 'whole',
      choices: { whole: 'The whole string', anywhere: 'Any part of it' },
    },
    ...SANDBOX_OPTIONS,
  },
  budget: { steps: 32 },
  auto: {
    method: 'repeated-sampling',
    options: { greedyFirst: true, freeEvery: 3, giveWay: true, temperature: 1, maxTokens: 120 },
    reason:
      'A small model seldom writes a whole pattern, so where its pieces can be listed, two attempts in three pick from them, until whole patterns score better.',
  },
  layout: REGEX_LAYOUT,
  prompts: PROMPTS,
  tryout: regexTryout,
  readProblem(text) {
    const problem = readRegexProblem(text);
    requireChange(problem.extraction);
    return writeRegexProblem(problem);
  },
  showProblem(text, { scope }) {
    const problem = readRegexProblem(text);
    return extracts(problem) ? showExtraction(problem) : showProblem(problem, scope === 'anywhere');
  },
  readAnswer(reply, text, { scope }) {
    const [problem, anywhere] = [readRegexProblem(text), scope === 'anywhere'];
    return extracts(problem)
      ? readExtractionAnswer(reply, problem, anywhere)
      : readAnswer(reply, problem, anywhere);
  },
  earlyStop(text) {
    const problem = readRegexProblem(text);
    return extracts(problem) ? extractionStop(problem) : patternStop(problem);
  },
  guide(text, { scope }) {
    const problem = readRegexProblem(text);
    return scope === 'anywhere' || extracts(problem) ? undefined : regexGuide(problem);
  },
  canPass: (text) => testedStrings(readRegexProblem(text)).length > 0,
  check: (text, answer, context) => check(readRegexProblem(text), answer, context),
  checkReference: (text, answer, context) => check(withReference(text, context.reference), answer, context),
};

const matching = wholeAnswerTask(definition);
const capturing = wholeAnswerTask({
  ...definition,
  instructions: 'Write a JavaScript regular expression whose groups capture the stated parts of each line.',
  verified: 'Its groups hold what you stated on all your lines. It may still be wrong on other lines.',
  prompts: { ...PROMPTS, answer: GROUPS_PROMPT },
});
const replacing = wholeAnswerTask({
  ...definition,
  instructions: 'Write a JavaScript regular expression and a replacement that change each line as stated.',
  verified: 'It changes all your lines as you stated. It may still be wrong on other lines.',
  prompts: { ...PROMPTS, answer: REPLACEMENT_PROMPT },
});

export const regex: Task = {
  ...matching,
  // The problem may be half typed, so its tests are not read.
  wording(_options, problem = '') {
    const { groups, replacements } = splitFields(REGEX_FIELDS, problem);
    return groups ? capturing : replacements ? replacing : matching;
  },
};
