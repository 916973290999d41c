import { bestAnswer, scoreOf } from '../search/answers.ts';
import type { NodeId } from '../search/events.ts';
import { defineMethod } from '../search/method.ts';
import { flag, real, whole } from '../search/options.ts';
import { type Script, scripted } from '../search/script.ts';
import { canExpand, hasUntriedStep } from './shared/expansion.ts';
import { type Candidate, candidate, Frontier, ranked } from './shared/frontier.ts';
import { TREE_OF_THOUGHTS } from './shared/sources.ts';
import { MINIMAL_THOUGHTS, PAPER_THOUGHTS, propose, thoughtOptions, value } from './shared/thoughts.ts';

export const totDfs = defineMethod({
  id: 'tot-dfs',
  label: 'Tree of Thoughts, depth first',
  summary: 'Follows the best-valued step down, prunes hopeless ones, and backs up from dead ends.',
  source: {
    paper: TREE_OF_THOUGHTS,
    note: 'This is the paper’s Algorithm 2. By default we add further passes, a choice among legal steps, and values read from one token. The preset “paper” leaves these out.',
  },
  version: 1,
  options: {
    children: whole('Children entered', 'The most steps followed from one state in a pass.', 3, 100),
    threshold: real('Pruning threshold', 'States valued below this are passed over in the first pass.', 0.3),
    veto: flag('One “impossible” prunes', 'A single such reply outweighs the others.', false),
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
    let isFirstPass = true;

    /** Algorithm 2. */
    function* depthFirst(state: NodeId): Script {
      visitsLeft--;
      const candidates = yield* propose(tree, options, [state]);
      yield* value(tree, options, candidates);
      for (const child of bestAboveThreshold(state, candidates)) {
        if (visitsLeft <= 0) return;
        if (!tree.isPruned(child.node)) yield* depthFirst(child.node);
        if (!isSpent(child.node)) waitingAt(state).push(candidate(tree, child.node, child.expansions + 1));
      }
      if (state !== tree.root) decide({ kind: 'backtrack', node: state });
    }

    /** Ours: further passes take up what the first passed over. */
    function* widening(): Script {
      yield* depthFirst(tree.root);
      isFirstPass = false;
      while (visitsLeft > 0 && !isSpent(tree.root)) yield* depthFirst(tree.root);
    }

    function bestAboveThreshold(node: NodeId, candidates: NodeId[]): Candidate[] {
      const open = candidates.filter((child) => canExpand(tree, child));
      const pruned = isFirstPass ? open.filter(isHopeless) : [];
      const children = waitingAt(node);
      for (const child of open) if (!pruned.includes(child)) children.push(candidate(tree, child));
      const kept = children.take(options.children);
      const threshold = isFirstPass ? options.threshold : 0;
      if (kept.length + pruned.length > 0)
        decide({ kind: 'prune', node, threshold, kept: kept.map(ranked), pruned });
      for (const child of pruned) children.push(candidate(tree, child));
      return kept;
    }

    function waitingAt(node: NodeId): Frontier {
      if (!waiting.has(node)) waiting.set(node, new Frontier());
      return waiting.get(node) as Frontier;
    }

    const isHopeless = (node: NodeId): boolean =>
      scoreOf(tree, node) < options.threshold ||
      (options.veto &&
        tree.node(node).verdicts.some(({ result }) => (result.value ?? 0) <= options.impossibleScore));
    const isSpent = (node: NodeId): boolean => !hasUntriedStep(tree, node) && !waiting.get(node)?.length;

    for (const node of earlier) if (canExpand(tree, node)) waitingAt(tree.root).push(candidate(tree, node));
    const search = scripted(options.widen ? widening() : depthFirst(tree.root), () => bestAnswer(tree));
    return { ...search, onPrune: () => waiting.forEach((children) => children.dropPruned(tree)) };
  },
});
