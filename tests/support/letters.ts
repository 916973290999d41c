// A task small enough to work through by hand: spell a word of a, b and c.
import { solve } from '../../src/index.ts';
import { costInSteps, replyWithoutCalls } from '../../src/search/responder.ts';
import { nodesOf } from './scripted-model.ts';

const LETTERS = ['a', 'b', 'c'];

function lettersTask(length, scores) {
  return {
    ...{ id: 'letters', instructions: '', options: {}, prompts: {} },
    createWorld: (problem) => ({
      problem,
      root: '',
      key: (word) => word,
      describe: (word) => word,
      stepsLeft: (word) => length - word.length,
      legal: (word) => (word.length < length ? LETTERS : []),
      apply: (word, step) => ({ state: word + step, text: step }),
      answer: (word) => (word.length === length ? { text: word, voteKey: word } : undefined),
      check: async (word) => ({ status: scores[word] === 1 ? 'pass' : 'fail', score: scores[word] ?? 0 }),
    }),
  };
}

/**
 * The model proposes the letters in turn from each state, gives the listed `values`, and
 * finishes or refines with the next of `chains`, or else with a's. A score of 1 passes.
 */
export async function spell(method, { length = 2, values = {}, scores = {}, chains = [], ...request }) {
  const unwritten = [...chains];
  const responder = (tree) => {
    const start = (work) => (work.kind === 'refine' ? tree.root : work.node);
    const steps = (work) => ({ value: 0, reflect: 0, propose: 1 })[work.kind] ?? tree.stepsLeft(start(work));
    const think = (work) => {
      const word = tree.state(work.node);
      if (work.kind === 'value') return { value: values[word] ?? 0.5 };
      if (work.kind === 'reflect') return { reflection: `not ${word}` };
      if (work.kind === 'propose') {
        const open = LETTERS.filter((letter) => !work.ban.includes(letter));
        return {
          steps: [{ text: open[work.ban.length > 0 ? 0 : tree.node(work.node).children.length % 3] }],
        };
      }
      const letters = unwritten.shift() ?? 'a'.repeat(steps(work));
      return { from: start(work), steps: [...letters].map((text) => ({ text })) };
    };
    return {
      cost: (work) => costInSteps(steps(work)),
      run: async (work) => replyWithoutCalls(think(work), steps(work)),
    };
  };
  const model = { description: { kind: 'custom', name: 'letters' }, concurrency: 1, thinker: responder };
  const run = await solve({ task: lettersTask(length, scores), problem: '', method, model, ...request });
  const word = (node) => nodesOf(run)[node].state;
  const works = run.events.flatMap((event) => (event.type === 'reply' ? [event.work] : []));
  return {
    run,
    word,
    works,
    /** Each request that wrote something, as `kind word`, with repeats in a row left out. */
    picks: works
      .filter(({ kind }) => kind !== 'value' && kind !== 'check')
      .map(({ kind, node }) => `${kind} ${word(node)}`.trim())
      .filter((pick, index, all) => !pick.startsWith('propose') || pick !== all[index - 1]),
    decisions: (kind) => run.events.flatMap(({ decision }) => (decision?.kind === kind ? [decision] : [])),
  };
}
