import { SANDBOX_OPTIONS } from '../../sandbox/sandbox.ts';
import type { Options, OptionSpecs } from '../../search/options.ts';
import { template } from '../prompts.ts';
import { questionLayout } from '../question-layout.ts';
import { wholeAnswerTask } from '../whole-answer.ts';
import { compareWithExpected, normalForm, readOpenAnswer } from './answer.ts';
import { checkExpression } from '../check-source.ts';
import { runCheck } from './check.ts';

const OPTIONS = {
  criteria: {
    kind: 'text',
    label: 'Criteria',
    help: 'What makes an answer good. The model sees them when it answers and when it values an answer.',
    default: '',
  },
  check: {
    kind: 'code',
    label: 'Check function',
    help: 'Optional JavaScript: (answer, question) => true or false, a score from 0 to 1, or { pass, score, feedback }.',
    default: '',
  },
  ...SANDBOX_OPTIONS,
} as const satisfies OptionSpecs;

const textOf = (options: Options, name: 'criteria' | 'check'): string => String(options[name] ?? '').trim();

export const open = wholeAnswerTask({
  id: 'open',
  label: 'Your own question',
  instructions: 'Answer the question, and meet any criteria that come with it.',
  examples: [
    'Suggest a name for a bakery that opens only at night.',
    'Explain in two sentences why the sky is blue.',
    'Write a polite one-line reminder that an invoice is a week overdue.',
  ],
  options: OPTIONS,
  budget: { steps: 8 },
  layout: questionLayout((cells) => cells.text('reference')),
  verified: 'It passed your check function, which shows no more than that function tests.',
  prompts: {
    answer: template(
      'Answer the question, and meet any criteria that come with it. Reply with the answer only.',
    ),
    verdict: template('Is the answer right, and does it meet all the criteria given? Reply Yes or No.'),
    writtenVerdict: template(
      'Judge briefly whether the answer is right and meets all the criteria given, then end with one word on its own line: sure, likely or impossible.',
    ),
  },
  readProblem(text, options) {
    // A broken check is refused before the model is asked anything.
    if (textOf(options, 'check') !== '') checkExpression(String(options.check));
    return text.trim();
  },
  showProblem(question, options) {
    const criteria = textOf(options, 'criteria');
    // The criteria come first, because every question of a task shares them.
    return criteria === '' ? question : `Criteria: ${criteria}\n\nQuestion: ${question}`;
  },
  readAnswer: readOpenAnswer,
  voteKey: normalForm,
  canPass: (_question, options) => textOf(options, 'check') !== '',
  check: (question, answer, context) =>
    textOf(context.options, 'check') === '' ? { status: 'unknown' } : runCheck(question, answer, context),
  checkReference: (_question, answer, { reference }) => compareWithExpected(answer, reference),
});
