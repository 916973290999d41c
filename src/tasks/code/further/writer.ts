import { template } from '../../prompts.ts';
import { wholeAnswerTask } from '../../whole-answer.ts';
import { readCodeProblem } from '../problem.ts';
import { showProblem } from '../prompts.ts';
import { callsInProse, spell } from './calls.ts';

/** Takes the text of a `code` problem. Its answer holds one call a line. Any results in the reply are dropped. */
export const inputWriter = wholeAnswerTask({
  id: 'code-inputs',
  label: 'Inputs for a function',
  instructions: 'Write calls of a JavaScript function.',
  examples: [],
  prompts: {
    answer: template(
      'Write four new, short calls that would catch a wrong version of the JavaScript function. Use only inputs that the description allows. One call a line, with no results.',
      [
        [
          '/* Return the words of a sentence that have more than n letters.\n  */\nconst longWords = (sentence, n) => {',
          'longWords("one three", 3)\nlongWords("go go go", 1)\nlongWords("Hi", 5)\nlongWords("a bc def", 0)',
        ],
      ],
    ),
  },
  showProblem: (text) => showProblem(readCodeProblem(text)),
  readAnswer(reply, text) {
    const { name } = readCodeProblem(text);
    return callsInProse(reply, name)
      .map((call) => spell(name, call))
      .join('\n');
  },
  check: () => ({ status: 'unknown' }),
});
