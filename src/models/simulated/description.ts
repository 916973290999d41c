import * as z from 'zod/mini';
import { type OptionSpecs, real, resolveOptions } from '../../search/options.ts';

export const simulatedDescription = z.object({
  kind: z.literal('simulated'),
  parameters: z.number(),
  wrongApproach: z.number(),
  temperature: z.optional(z.number()),
});
export type SimulatedDescription = z.infer<typeof simulatedDescription>;

export interface SimulatedOptions {
  /** Larger models slip less and have fewer blind spots. The default is 1e10. */
  parameters?: number;
  /** The probability that a fresh attempt is doomed from the start. The default is 0. */
  wrongApproach?: number;
  /** Replaces the temperature that the method asks for. */
  temperature?: number;
}

const OPTIONS: OptionSpecs = {
  parameters: real('The size', '', 1e10, 1e15, 1e6),
  wrongApproach: real('The chance of a wrong approach', '', 0),
  temperature: real('The temperature', '', 0, 2),
};

export function describeSimulated(given: SimulatedOptions): SimulatedDescription {
  const { temperature, ...rest } = resolveOptions(
    OPTIONS,
    { ...given },
    'simulated model',
  ) as Required<SimulatedOptions>;
  return { kind: 'simulated', ...rest, ...(given.temperature !== undefined && { temperature }) };
}
