import { readFileSync } from 'node:fs';
import { InputError } from '../src/errors.ts';
import { parseProblems } from '../src/problems/parse.ts';
import { deriveSeed } from '../src/search/random.ts';
import { HIGHEST_CARD, parsePuzzle } from '../src/tasks/game24/puzzle.ts';
import { game24 } from '../src/tasks/game24/task.ts';
import { canReachTarget } from './oracle.ts';

export function shuffled<Item>(items: readonly Item[], seed: number): Item[] {
  const keyed = items.map((item, index) => ({ item, key: deriveSeed(seed, index) }));
  return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
}

/** Every solvable hand of four cards from 1 to 13. */
function solvableHands(): string[] {
  const hands = (size: number, from: number): number[][] =>
    size === 0
      ? [[]]
      : Array.from({ length: HIGHEST_CARD - from + 1 }, (_, index) => from + index).flatMap((card) =>
          hands(size - 1, card).map((rest) => [card, ...rest]),
        );
  return hands(4, 1)
    .map((hand) => game24.createWorld(hand.join(' '), {}))
    .filter((world) => canReachTarget(world, world.root))
    .map((world) => world.problem);
}

/** Reads a table with the columns Rank and Puzzles, and keeps the ranks from `first` to `last`. */
export function parseRankedPuzzles(text: string, first: number, last: number): string[] {
  return parseProblems(game24, text).flatMap(({ id = '', text: puzzle }) => {
    if (!/^\d+(?:[.,]0+)?$/.test(id))
      throw new InputError(`The puzzle ${puzzle} needs a whole number in the column Rank, not "${id}".`);
    return parseInt(id) >= first && parseInt(id) <= last ? [parsePuzzle(puzzle).join(' ')] : [];
  });
}

/** The puzzles to use, in a fixed random order, so that the first few are a fair sample. */
export function loadPuzzles(file: string | undefined, ranks: string): string[] {
  if (file === undefined) return shuffled(solvableHands(), 1);
  const [, first, last] = /^(\d+)[-–](\d+)$/.exec(ranks) ?? [];
  if (!first || !last) throw new InputError(`--ranks must look like 901-1000, not "${ranks}".`);
  const puzzles = parseRankedPuzzles(readFileSync(file, 'utf8'), Number(first), Number(last));
  if (puzzles.length === 0) throw new InputError(`${file} has no puzzle ranked ${ranks}.`);
  return shuffled(puzzles, 1);
}
