import { bestAnswer, scoreOf } from '../search/answers.ts';
import type { NodeId } from '../search/events.ts';
import { defineMethod } from '../search/method.ts';
import { flag, real } from '../search/options.ts';
import { type Script, scripted } from '../search/script.ts';
import { canExpand, hasUntriedStep } from './shared/expansion.ts';
import { type Candidate, candidate, Frontier, ranked } from './shared/frontier.ts';
import { IN_FLIGHT, Lanes } from './shared/lanes.ts';
import { MINIMAL_THOUGHTS, propose, thoughtOptions, value } from './shared/thoughts.ts';

/** Keeps the cost of a step valued at 0 finite. */
const LOWEST_VALUE = 0.01;

interface Entry extends Candidate {
  /** The sum of −ln(value) along the path. */
  pathCost: number;
  cost?: { g: number; h: number };
}

export const bestFirst = defineMethod({
  id: 'best-first',
  label: 'Best-first and A*',
  summary: 'Always expands the most promising state, wherever in the tree it is.',
  source: {
    note: 'This method is ours. It applies the classic best-first and A* searches to the steps and values of Tree of Thoughts.',
  },
  version: 1,
  options: {
    astar: flag('A*', 'Rank a state by its whole path and the steps left, in place of its own value.', false),
    stepCost: {
      ...real(
        'Cost of a step to come',
        'The heuristic is this times the steps left. It may overestimate, so the first answer need not be the cheapest.',
        0.3,
        10,
      ),
      when: { astar: [true] },
    },
    inFlight: IN_FLIGHT,
    ...thoughtOptions(4, 3, 2),
  },
  presets: { minimal: { label: 'Minimal (free text)', options: MINIMAL_THOUGHTS } },
  start({ tree, options, decide, earlier }) {
    const lanes = new Lanes(decide);
    const frontier = new Frontier<Entry>((a, b) => tree.node(b.node).depth - tree.node(a.node).depth);

    const costOf = (step: NodeId): number => -Math.log(Math.max(scoreOf(tree, step), LOWEST_VALUE));

    function push(node: NodeId, pathCost: number, expansions: number): void {
      if (!options.astar) return frontier.push({ ...candidate(tree, node, expansions), pathCost });
      // Dividing a value by 1 + expansions adds this much to its cost.
      const cost = { g: pathCost + Math.log1p(expansions), h: options.stepCost * tree.stepsLeft(node) };
      frontier.push({ node, expansions, priority: 0 - cost.g - cost.h, pathCost, cost });
    }

    function* expandBest(): Script {
      const next = frontier.pop() as Entry;
      const { node, expansions, pathCost, cost } = next;
      const rival = frontier.peek();
      lanes.decide({
        kind: 'frontier',
        ...ranked(next),
        expansions,
        size: frontier.length + 1,
        ...(cost && { cost }),
        ...(rival && { runnerUp: ranked(rival) }),
      });
      const children = yield* propose(tree, options, [node]);
      yield* value(tree, options, children);
      for (const child of children) if (canExpand(tree, child)) push(child, pathCost + costOf(child), 0);
      if (options.widen && hasUntriedStep(tree, node)) push(node, pathCost, expansions + 1);
    }

    function* run(): Script {
      push(tree.root, 0, 0);
      for (const node of earlier) if (canExpand(tree, node)) push(node, costOf(node), 0);
      while (frontier.length > 0) yield* lanes.run(Math.min(options.inFlight, frontier.length), expandBest);
    }

    return { ...scripted(run(), () => bestAnswer(tree)), onPrune: () => frontier.dropPruned(tree) };
  },
});
