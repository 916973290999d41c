import { listModels } from '../../models/registry.ts';
import { modelName } from '../words.ts';

/** The models that are stored whole, in either precision. */
export async function readyModels(): Promise<string[]> {
  const inventories = await Promise.all([true, false].map(listModels));
  const whole = inventories.flat().filter(({ state }) => state === 'whole');
  return [...new Set(whole.map(({ model }) => modelName(model)))];
}
