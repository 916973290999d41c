import { bestAnswer } from '../search/answers.ts';
import { defineMethod } from '../search/method.ts';
import { whole } from '../search/options.ts';
import { type Script, scripted } from '../search/script.ts';
import { Beam } from './shared/beam.ts';
import { TREE_OF_THOUGHTS } from './shared/sources.ts';
import { MINIMAL_THOUGHTS, PAPER_THOUGHTS, propose, thoughtOptions, value } from './shared/thoughts.ts';

export const totBfs = defineMethod({
  id: 'tot-bfs',
  label: 'Tree of Thoughts',
  summary: 'Level by level, the model proposes steps and values where they lead, and the best are kept.',
  source: {
    paper: TREE_OF_THOUGHTS,
    note: 'This is the paper’s Algorithm 1. By default we add further passes, a wider beam for the last step, a choice among legal steps, and values read from one token. The preset “paper” leaves these out. The preset “minimal” follows the blog post “A hacky minimal Tree of Thoughts implementation”.',
  },
  version: 1,
  options: {
    beam: whole('Beam', 'States kept at a level.', 4, 1000),
    lastBeam: whole('Beam, last step', 'States kept when one step is left.', 12, 1000),
    ...thoughtOptions(6, 4, 1),
  },
  presets: {
    minimal: { label: 'Minimal (free text)', options: { ...MINIMAL_THOUGHTS, beam: 3, lastBeam: 3 } },
    paper: { label: 'Paper (free text)', options: { ...PAPER_THOUGHTS, beam: 5, lastBeam: 5 } },
  },
  start(context) {
    const { tree, options } = context;
    const beam = new Beam(context);

    /** Algorithm 1. */
    function* breadthFirst(): Script {
      let states = beam.start();
      while (!beam.isAtBottom) {
        const candidates = yield* propose(tree, options, states);
        yield* value(tree, options, candidates);
        states = beam.keepBest(candidates);
      }
    }

    /** Ours: go down again, with the states that were cut and those that have steps left to try. */
    function* widening(): Script {
      while (beam.hasStatesLeft) yield* breadthFirst();
    }

    const search = scripted(options.widen ? widening() : breadthFirst(), () => bestAnswer(tree));
    return { ...search, onPrune: () => beam.dropPruned() };
  },
});
