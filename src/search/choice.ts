// Which node a run returns, when the user has given it more to choose from than the method's own pick.
import { bestAnswer, scoreOf } from './answers.ts';
import type { NodeId } from './events.ts';
import type { Best } from './method.ts';
import type { Strands } from './strands.ts';
import type { TreeReader } from './tree.ts';

/** In order of precedence: what follows from the user's steps wins a tie. */
export function candidates(tree: TreeReader, strands: Strands): Best[] {
  const { steered, main } = strands.choices();
  const answers = tree.answersByUser.filter((node) => tree.isLive(node)).map((node) => ({ node }));
  const isTyped = ({ node }: Best): boolean => tree.node(node).byUser === 'typed';
  const all = [
    ...steered,
    ...answers.filter(isTyped).reverse(),
    ...(main ? [main] : []),
    ...answers.filter((answer) => !isTyped(answer)),
  ];
  // A method that knows nothing of pruning may still name a pruned node.
  return all.flatMap((best) => (tree.isPruned(best.node) ? (bestAnswer(tree) ?? []) : best));
}

/** Scores lie between 0 and 1, so standings two apart never overlap. */
function worth(tree: TreeReader, node: NodeId): number {
  if (!tree.isComplete(node)) return -Infinity;
  const { status, provisional } = tree.node(node).check ?? {};
  const standing = status === 'fail' ? -1 : status === 'pass' ? (provisional ? 1 : 2) : 0;
  return 2 * standing + scoreOf(tree, node);
}

export function choose(tree: TreeReader, among: Best[]): Best | undefined {
  return among.reduce<Best | undefined>(
    (best, next) => (!best || worth(tree, next.node) > worth(tree, best.node) ? next : best),
    undefined,
  );
}
