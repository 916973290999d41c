import type { World } from './world.ts';

/** The legal steps that lead to one state: `3 + 4` and `4 + 3` are two spellings of one move. */
export interface Move<State> {
  key: string;
  state: State;
  spellings: [string, ...string[]];
}

export function movesFrom<State>(world: World<State>, state: State): Move<State>[] | undefined {
  const legal = world.legal?.(state);
  if (!legal) return undefined;
  const moves = new Map<string, Move<State>>();
  for (const step of legal) {
    const applied = world.apply(state, step);
    if ('rejected' in applied) throw new Error(`The task lists the step ${step}, then rejects it.`);
    const key = world.key(applied.state);
    const known = moves.get(key);
    if (known) known.spellings.push(step);
    else moves.set(key, { key, state: applied.state, spellings: [step] });
  }
  return [...moves.values()];
}
