import { type Cells, type Layout, PROBLEM_NAMES, REFERENCE_NAMES } from './layout.ts';

/** For a task whose problem is a question in words, with a reference answer. */
export function questionLayout(readReference: (cells: Cells) => string | undefined): Layout {
  return {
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
