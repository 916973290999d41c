import * as z from 'zod/mini';
import { InputError } from '../../errors.ts';
import type { Backend } from '../backend.ts';
import type { Descriptions } from '../model.ts';

declare module '../model.ts' {
  interface Descriptions {
    custom: { kind: 'custom'; name: string };
  }
}

/** The function lives in its author's program, so the page can show its runs, and no more. */
export const custom: Backend<Descriptions['custom']> = {
  kind: 'custom',
  schema: z.object({ kind: z.literal('custom'), name: z.string() }),
  name: ({ name }) => name,
  exportedName: ({ name }) => name,
  open: ({ name }) => Promise.reject(new InputError(`The page cannot run the model ${name}.`)),
};
