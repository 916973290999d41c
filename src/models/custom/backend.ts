import * as z from 'zod/mini';
import { InputError } from '../../errors.ts';
import type { Backend } from '../backend.ts';

/** The function lives in its author's program, so the page can show its runs, and no more. */
export const custom: Backend<{ kind: 'custom'; name: string }> = {
  kind: 'custom',
  schema: z.object({ kind: z.literal('custom'), name: z.string() }),
  name: ({ name }) => name,
  exportedName: ({ name }) => name,
  open: ({ name }) => Promise.reject(new InputError(`The page cannot run the model ${name}.`)),
};
