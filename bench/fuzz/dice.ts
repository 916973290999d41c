import { deriveSeed, randomSource } from '../../src/search/random.ts';

/** The chances behind one input. They follow from the seed and its number, so any input can be made again. */
export class Dice {
  private readonly random: () => number;

  constructor(
    seed: number,
    index: number,
    /** If above 0, a piece of the input is repeated to this many characters. */
    readonly stretch = 0,
  ) {
    this.random = randomSource(deriveSeed(seed, index));
  }

  below(bound: number): number {
    return Math.floor(this.random() * bound);
  }

  oneIn(count: number): boolean {
    return this.below(count) === 0;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }
}
