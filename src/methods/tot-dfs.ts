import { bestAnswer, scoreOf } from '../search/answers.ts';
import type { NodeId } from '../search/events.ts';
import { defineMethod } from '../search/method.ts';
import { flag, real, whole } from '../search/options.ts';
import { type Script, scripted } from '../search/script.ts';
import { canExpand, hasUntriedStep } from './shared/expansion.ts';
import { candidate, Frontier, ranked } from './shared/frontier.ts';
import { TREE_OF_THOUGHTS } from './shared/sources.ts';
import { expand, MINIMAL_THOUGHTS, PAPER_THOUGHTS, thoughtOptions } from './shared/thoughts.ts';

/** Depth-first Tree of Thoughts (Yao et al. 2023, algorithm 2). Passes after the first prune nothing. */
export const totDfs = defineMethod({
  id: 'tot-dfs',
  label: 'Tree of Thoughts, depth first',
  summary: 'Follows the best-judged step down, prunes hopeless ones, and backs up from dead ends.',
  source: {
    paper: TREE_OF_THOUGHTS,
    note: 'This is the paper’s Algorithm 2. By default we add further passes, a choice among legal steps, and values read from one token. The preset “paper” leaves these out.',
  },
  version: 1,
  options: {
    children: whole('Children entered', 'The most steps followed from one state in a pass.', 3, 100),
    threshold: real('Pruning threshold', 'States valued below this are passed over in the first pass.', 0.3),
    veto: flag('One “impossible” prunes', 'A single such verdict outweighs the others.', false),
    maxStates: whole('States visited', 'With 0, there is no limit.', 0, 200_000, 0),
    ...thoughtOptions(4, 3, 2),
  },
  presets: {
    minimal: { label: 'Minimal (free text)', options: { ...MINIMAL_THOUGHTS, maxStates: 100 } },
    paper: {
      label: 'Paper (free text)',
      options: { ...PAPER_THOUGHTS, threshold: 0, veto: true, maxStates: 100 },
    },
  },
  start({ tree, options, decide, earlier }) {
    /** For each visited state, its children that have anything left to try. */
    const waiting = new Map<NodeId, Frontier>();
    let visitsLeft = options.maxStates || Infinity;

    const isPruned = (node: NodeId): boolean =>
      scoreOf(tree, node) < options.threshold ||
      (options.veto &&
        tree.node(node).verdicts.some(({ result }) => (result.value ?? 0) <= options.impossibleScore));
    const isSpent = (node: NodeId): boolean => !hasUntriedStep(tree, node) && !waiting.get(node)?.length;

    function* visit(node: NodeId, prunes: boolean): Script {
      visitsLeft--;
      const fresh = yield* expand(tree, options, [node]);
      const pruned = prunes ? fresh.filter(isPruned) : [];
      const children = waiting.get(node) ?? new Frontier();
      waiting.set(node, children);
      for (const child of fresh) if (!pruned.includes(child)) children.push(candidate(tree, child));
      const kept = children.take(options.children);
      if (kept.length + pruned.length > 0) {
        decide({
          kind: 'prune',
          node,
          threshold: prunes ? options.threshold : 0,
          kept: kept.map(ranked),
          pruned,
        });
      }
      for (const child of pruned) children.push(candidate(tree, child));
      for (const { node: child, expansions } of kept) {
        if (visitsLeft <= 0) return;
        if (!tree.isPruned(child)) yield* visit(child, prunes);
        if (!isSpent(child)) children.push(candidate(tree, child, expansions + 1));
      }
      if (node !== tree.root) decide({ kind: 'backtrack', node });
    }

    function* run(): Script {
      const first = new Frontier();
      for (const node of earlier) if (canExpand(tree, node)) first.push(candidate(tree, node));
      waiting.set(tree.root, first);
      yield* visit(tree.root, true);
      while (options.widen && visitsLeft > 0 && !isSpent(tree.root)) yield* visit(tree.root, false);
    }

    const onPrune = (): void => waiting.forEach((children) => children.dropPruned(tree));
    return { ...scripted(run(), () => bestAnswer(tree)), onPrune };
  },
});
