import type { NodeId } from '../search/events.ts';
import type { Tree } from '../search/tree.ts';

/**
 * Gives a function that prunes a branch, and every other that starts with the same step, now or later.
 * It returns the nodes where those others start.
 */
export function pruner(tree: Tree): (node: NodeId) => NodeId[] {
  const { world } = tree;
  const prunedSteps = new Map<string, NodeId>();

  /** A whole answer is the same step whichever answer it revises. */
  function stepKey(parent: NodeId, state: unknown): string {
    const isWhole = world.stepsLeft(state) > 0 && world.answer(state) !== undefined;
    return JSON.stringify([isWhole ? null : tree.key(parent), world.key(state)]);
  }

  return (node) => {
    const step = stepKey(tree.node(node).parent as NodeId, tree.state(node));
    prunedSteps.set(step, node);
    tree.prunedTwin = (parent, state) => prunedSteps.get(stepKey(parent, state));
    const [pruned, repeats] = [new Set([node]), [] as NodeId[]];
    // A parent comes before its children.
    for (let id = 1; id < tree.size; id++) {
      const { parent = tree.root, rejected } = tree.node(id);
      if (id === node || tree.isPruned(id)) continue;
      if (pruned.has(parent) || tree.isPruned(parent)) pruned.add(id);
      else if (rejected === undefined && stepKey(parent, tree.state(id)) === step) {
        pruned.add(id);
        repeats.push(id);
      }
    }
    tree.markPruned(pruned);
    return repeats;
  };
}
