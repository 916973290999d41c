// Picking from the legal steps. The blind model and real ones share this, and differ only in `Choose`.
import type { WrittenStep, WorkOf } from '../search/events.ts';
import { type Move, movesFrom } from '../search/moves.ts';
import type { TreeReader } from '../search/tree.ts';

/** Undefined when there is no budget left to choose with. */
export type Choose<State> = (state: State, moves: readonly Move<State>[]) => Promise<WrittenStep | undefined>;

/** Different next steps from one node. */
export async function chooseAlternatives<State>(
  tree: TreeReader<State>,
  { node, ban, count }: WorkOf<'propose'>,
  stepLimit: number,
  choose: Choose<State>,
): Promise<WrittenStep[]> {
  const written: WrittenStep[] = [];
  while (written.length < Math.min(count, stepLimit)) {
    const moves = tree.moves(node, [...ban, ...written.map(({ text }) => text)]) ?? [];
    const step = moves.length > 0 ? await choose(tree.state(node), moves) : undefined;
    if (!step) break;
    written.push(step);
  }
  return written;
}

/** One step after another, until the answer or a step that is rejected. */
export async function chooseChain<State>(
  tree: TreeReader<State>,
  node: number,
  choose: Choose<State>,
): Promise<{ written: WrittenStep[]; state: State }> {
  const written: WrittenStep[] = [];
  let state = tree.state(node);
  while (written.length < tree.stepsLeft(node)) {
    const moves = movesFrom(tree.world, state) ?? [];
    const step = moves.length > 0 ? await choose(state, moves) : undefined;
    if (!step) break;
    written.push(step);
    const applied = tree.world.apply(state, step.text);
    if (step.rejected !== undefined || 'rejected' in applied) break;
    state = applied.state;
  }
  return { written, state };
}
