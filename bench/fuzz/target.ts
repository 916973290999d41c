import type { Dice } from './dice.ts';

export interface Target<Input = unknown> {
  /** The input must survive JSON, so that it can be printed. */
  make(dice: Dice): Input;
  /** Whether the parser accepted the input. An `InputError` means that it did not, and any other is a failure. */
  read(input: Input): boolean | Promise<boolean>;
}

export type Targets = Record<string, Target>;
