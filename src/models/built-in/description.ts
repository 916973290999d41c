import * as z from 'zod/mini';

/** Of the weights. New ones need a new version, so that no saved run is continued or repeated with them. */
export const VERSION = 1;

export const builtInDescription = z.object({
  kind: z.literal('built-in'),
  version: z.int(),
  /** Unset on the CPU. */
  engine: z.optional(z.literal('webllm')),
});
export type BuiltInDescription = z.infer<typeof builtInDescription>;

export const describeBuiltIn = (onGpu = false): BuiltInDescription => ({
  kind: 'built-in',
  version: VERSION,
  ...(onGpu && { engine: 'webllm' }),
});
