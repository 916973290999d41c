// Exhaustive search, to label states and to make puzzles. No search method may use it.
import { movesFrom } from '../src/search/moves.ts';
import type { World } from '../src/search/world.ts';
import { TARGET } from '../src/tasks/game24/puzzle.ts';

const known = new Map<string, boolean>();

export function canReachTarget(world: World, state: unknown): boolean {
  const key = world.key(state);
  if (world.stepsLeft(state) === 0) return key === String(TARGET);
  const reachable =
    known.get(key) ?? (movesFrom(world, state) ?? []).some((move) => canReachTarget(world, move.state));
  known.set(key, reachable);
  return reachable;
}
