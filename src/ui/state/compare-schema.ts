import * as z from 'zod/mini';
import { ownChoice, recordOf, text } from './typed.ts';

/** The fields of the form that only a comparison has. */
export const comparedFields = {
  /** Only the ticks that the user has changed. */
  comparedMethods: recordOf(z.boolean()),
  comparedPrompts: recordOf(z.boolean()),
  comparedProblems: ownChoice(z.string()),
  /** How many of a loaded file's problems are compared. Empty for all. */
  comparedFromFile: text(''),
  comparedUnit: z.catch(z.enum(['solutions', 'generatedTokens']), 'solutions'),
  /** By unit. */
  comparedBudgets: recordOf(z.string()),
};
