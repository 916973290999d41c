import { takeStock } from '../../models/registry.ts';
import { modelName } from '../words.ts';

/** The models that are stored whole, in either precision. */
export async function readyModels(): Promise<string[]> {
  const stocks = await Promise.all([true, false].map(takeStock));
  const whole = stocks.flat().filter(({ state }) => state === 'whole');
  return [...new Set(whole.map(({ model }) => modelName(model)))];
}
