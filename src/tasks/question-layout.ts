import { InputError, quote } from '../errors.ts';
import { type Cells, type Layout, PROBLEM_NAMES, REFERENCE_NAMES } from './layout.ts';

const SPREADSHEET_ERROR = /^#(?:N\/A|[A-Z/0]+[!?])$/;
/** promptfoo's checks, as its CSV files write them. Those that need no value may stand alone. */
const CHECK_WITH_VALUE =
  `i?contains(?:-all|-any)? equals regex starts-with similar levenshtein javascript python fn eval
  grade llm-rubric g-eval factuality model-graded-[a-z]+ classifier moderation webhook rouge-n bleu gleu meteor cost
  latency perplexity(?:-score)?`.split(/\s+/);
const CHECK_ALONE = String.raw`(?:is|contains)-(?:json|xml|sql|html|refusal)|is-valid-[a-z-]+|answer-relevance|context-(?:faithfulness|recall|relevance)`;
const PROMPTFOO_CHECK = new RegExp(
  String.raw`^(?:not-)?(?:(?:${CHECK_WITH_VALUE.join('|')})(?::|\([\d.]+\)(?::|$))|(?:${CHECK_ALONE})(?:\([\d.]+\))?(?::|$))|^file://\S+\.(?:py|js|ts)\b`,
);

/** Refuses what stands where an answer should, but is none. */
export function vetAnswer(reference: string): void {
  const answer = reference.trim();
  if (answer === '') throw new InputError('The reference answer is empty.');
  if (SPREADSHEET_ERROR.test(answer))
    throw new InputError(`The reference holds the spreadsheet error ${answer}. Put the answer there.`);
  if (PROMPTFOO_CHECK.test(answer)) {
    throw new InputError(
      `The reference ${quote(answer)} is a promptfoo check, which is not run here. Write the answer itself. If this is the answer, start it with a capital.`,
    );
  }
}

/** For a task whose problem is a question in words, with a reference answer. */
export function questionLayout(readReference: (cells: Cells) => string | undefined): Layout {
  return {
    vetReference: (_problem, reference) => vetAnswer(reference),
    columns: {
      question: PROBLEM_NAMES,
      reference: [['answer key'], ...REFERENCE_NAMES],
      // Some sets keep a problem's facts apart from its last sentence.
      context: [['context', 'body', 'passage', 'story']],
      choices: [['choices', 'options', 'b', 'option b', 'choice b']],
    },
    problemRoles: ['question'],
    read(cells) {
      if (cells.value('choices') !== undefined)
        throw cells.fault(
          'choices',
          'holds choices, which the model would not see. Write them into the question.',
        );
      const question = cells.text('question') ?? '';
      const context = question === '' ? undefined : cells.text('context');
      return { text: context ? `${context}\n${question}` : question, reference: readReference(cells) };
    },
  };
}
