import { InputError } from '../../errors.ts';
import type { TreeReader } from '../../search/tree.ts';
import { type ArithmeticState, isArithmetic } from '../../tasks/arithmetic/world.ts';
import type { Model } from '../model.ts';
import { describeSimulated, type SimulatedOptions } from './description.ts';
import { SimulatedResponder } from './responder.ts';

/** The arithmetic study's model: instant, with no download, and for chain arithmetic only. */
export function simulatedModel(options: SimulatedOptions = {}): Model {
  const description = describeSimulated(options);
  return {
    description,
    concurrency: 1,
    thinker(tree: TreeReader) {
      if (!isArithmetic(tree.world))
        throw new InputError('The simulated model can only do chain arithmetic.');
      return new SimulatedResponder(description, tree as TreeReader<ArithmeticState>, tree.world.chain);
    },
  };
}
