// A method and a task of one's own. docs/internals/extending.md explains them.
import {
  attempt,
  bestAnswer,
  defineMethod,
  type Extensions,
  InputError,
  refineWork,
  type Script,
  scripted,
  wholeAnswerTask,
  WRITING_OPTIONS,
} from 'branchwork';

const restarts = defineMethod({
  id: 'restarts',
  label: 'Refine and restart',
  summary: 'Refines an attempt until it stops improving, then starts afresh.',
  version: 1,
  options: WRITING_OPTIONS,
  presets: {},
  start({ tree, options, decide }) {
    // The driver ends the loop, at a pass or when the budget runs out.
    function* search(): Script {
      for (let from = { node: tree.root, score: -1 }; ;) {
        const next = yield* attempt(tree, refineWork(tree, from.node, options));
        const improved = next.score > from.score;
        from = improved ? next : { node: tree.root, score: -1 };
        const text = `The last attempt scored ${next.score.toFixed(2)}, so ${improved ? 'refine it' : 'start afresh'}.`;
        decide({ kind: 'custom', node: from.node, text });
      }
    }
    return scripted(search(), () => bestAnswer(tree));
  },
});

const initials = (text: string): string[] => text.toLowerCase().match(/(?<![\p{L}'’])\p{L}/gu) ?? [];

const acrostic = wholeAnswerTask({
  id: 'acrostic',
  label: 'Acrostic',
  instructions: 'Write a sentence whose words begin with the letters of this word, in order.',
  examples: ['tree'],
  readProblem(text) {
    if (!/^\s*\p{L}+\s*$/u.test(text)) throw new InputError('Type one word.');
    return text.trim().toLowerCase();
  },
  check(word, sentence) {
    const [wanted, found] = [[...word], initials(sentence)];
    if (found.join('') === word) return { status: 'pass' };
    const right = wanted.filter((letter, index) => found[index] === letter).length;
    return {
      status: 'fail',
      score: right / Math.max(wanted.length, found.length),
      feedback: `The words begin with ${found.join(' ')}, not ${wanted.join(' ')}.`,
    };
  },
});

export const extensions: Extensions = { methods: [restarts], tasks: [acrostic] };
