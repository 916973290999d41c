// Word problems and open questions.
import { quote } from '../../errors.ts';
import type { Cells } from '../columns.ts';
import { type Layout, PROBLEM_NAMES, REFERENCE_NAMES } from './layout.ts';

const MAX_FINAL_ANSWER_WORDS = 8;

function questionLayout(readReference: (cells: Cells) => string | undefined): Layout {
  return {
    columns: {
      question: PROBLEM_NAMES,
      reference: [['answer key'], ...REFERENCE_NAMES],
      // Some sets keep a problem's facts apart from its last sentence.
      context: [['context', 'body', 'passage', 'story']],
    },
    problemRoles: ['question'],
    read(cells) {
      const question = cells.text('question') ?? '';
      const context = question === '' ? undefined : cells.text('context');
      return { text: context ? `${context}\n${question}` : question, reference: readReference(cells) };
    },
  };
}

/** Spreadsheets that separate cells by semicolons write 2.5 as 2,5. */
function withDecimalPoint(answer: string, cells: Cells): string {
  if (!/^-?\d+,\d+$/.test(answer)) return answer;
  const [couldBeThousands, european] = [/^-?[1-9]\d{0,2},\d{3}$/.test(answer), cells.delimiter === ';'];
  const decimal = answer.replace(',', '.');
  if (couldBeThousands !== european) return european ? decimal : answer;
  const other = couldBeThousands ? answer.replace(',', '') : answer.replace(',', ', ');
  throw cells.fault(
    'reference',
    `holds ${answer}, which can be read two ways. Write ${decimal} or ${other}.`,
  );
}

function finalAnswer(cells: Cells): string | undefined {
  const answer = cells.text('reference');
  if (answer === undefined) return undefined;
  if (answer.includes('####')) {
    const final = answer.split('####').at(-1)?.trim();
    if (!final) throw cells.fault('reference', 'has nothing after its ####. Put the final answer there.');
    return final;
  }
  if (answer.endsWith('?')) {
    throw cells.fault(
      'reference',
      `holds a question, ${quote(answer)}. Put double quotes around a question that has commas.`,
    );
  }
  if (answer.includes('\n') || answer.split(/\s+/).length > MAX_FINAL_ANSWER_WORDS) {
    throw cells.fault(
      'reference',
      'holds working. Keep the final answer alone, or end with #### and that answer.',
    );
  }
  return withDecimalPoint(answer, cells);
}

export const WORD_LAYOUT = questionLayout(finalAnswer);
export const OPEN_LAYOUT = questionLayout((cells) => cells.text('reference'));
