import { bestAnswer } from '../search/answers.ts';
import type { NodeId } from '../search/events.ts';
import { defineMethod } from '../search/method.ts';
import { whole } from '../search/options.ts';
import { type Script, scripted } from '../search/script.ts';
import { canExpand, hasUntriedStep } from './shared/expansion.ts';
import { type Candidate, candidate, Frontier, ranked } from './shared/frontier.ts';
import { TREE_OF_THOUGHTS } from './shared/sources.ts';
import { expand, MINIMAL_THOUGHTS, PAPER_THOUGHTS, thoughtOptions } from './shared/thoughts.ts';

/** Breadth-first Tree of Thoughts (Yao et al. 2023, algorithm 1), repeated in passes when it widens. */
export const totBfs = defineMethod({
  id: 'tot-bfs',
  label: 'Tree of Thoughts',
  summary: 'Level by level, the model proposes steps and judges where they lead, and the best are kept.',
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
  start({ tree, options, decide, earlier }) {
    const top = new Frontier();
    top.push(candidate(tree, tree.root));
    const levels = [top];
    const enter = (node: NodeId, depth: number): void =>
      (levels[depth] ??= new Frontier()).push(candidate(tree, node));
    for (const node of earlier) if (canExpand(tree, node)) enter(node, 1);

    function select(level: Frontier, pass: number, depth: number): Candidate[] {
      const first = level.peek();
      if ((depth === 0 && pass === 1) || !first) return level.take(1);
      const candidates = level.length;
      const hopeless = !options.widen && first.priority === 0;
      const isLast = tree.stepsLeft(first.node) === 1 && !tree.isComplete(first.node);
      const kept = hopeless ? [] : level.take(isLast ? options.lastBeam : options.beam);
      decide({
        kind: 'beam',
        pass,
        depth: tree.node(tree.root).depth + depth,
        kept: kept.map(ranked),
        candidates,
      });
      return kept;
    }

    function* run(): Script {
      for (let pass = 1; levels.some((level) => level.length > 0); pass++) {
        // The iterator also reaches the levels that this pass adds.
        for (const [depth, level] of levels.entries()) {
          const kept = select(level, pass, depth);
          const fresh = yield* expand(
            tree,
            options,
            kept.map(({ node }) => node),
          );
          for (const { node, expansions } of kept) {
            if (hasUntriedStep(tree, node)) level.push(candidate(tree, node, expansions + 1));
          }
          for (const node of fresh) enter(node, depth + 1);
        }
        if (!options.widen) return;
      }
    }

    const onPrune = (): void => levels.forEach((level) => level.dropPruned(tree));
    return { ...scripted(run(), () => bestAnswer(tree)), onPrune };
  },
});
