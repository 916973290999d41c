import { InputError } from './errors.ts';

export function typedNumber(typed: unknown, label: string): number {
  if (String(typed).trim() === '') throw new InputError(`${label} needs a number.`);
  return Number(typed);
}
