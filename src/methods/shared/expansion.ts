// Whether a search can go on from a node.
import type { NodeId } from '../../search/events.ts';
import type { TreeReader } from '../../search/tree.ts';

/** Where whole answers are revised, the tree would otherwise have no bottom. The figure is LATS's depth limit. */
const MAX_ANSWERS_IN_A_ROW = 5;

/** A state with steps left, or an answer that may be revised. */
export function canExpand(tree: TreeReader, node: NodeId): boolean {
  if (!tree.isLive(node) || tree.stepsLeft(node) === 0) return false;
  return !tree.isComplete(node) || tree.node(node).depth - tree.node(tree.root).depth < MAX_ANSWERS_IN_A_ROW;
}

export function hasUntriedStep(tree: TreeReader, node: NodeId, tried = tree.triedSteps(node)): boolean {
  return !tree.isPruned(node) && tree.moves(node)?.length !== tried.length;
}
