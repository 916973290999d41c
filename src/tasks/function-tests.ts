// What the tasks for functions do alike with their tests, in any language.
import { InputError } from '../errors.ts';

/** A longer list would crowd a small model's context. Feedback names any test that fails. */
const MAX_SHOWN_LINES = 6;
const MAX_SHOWN_CHARACTERS = 400;

export const linesOfTests = (tests: string): string[] =>
  tests.split('\n').filter((line) => line.trim() !== '');

/** As many of the first as a prompt has room for. */
export function shownTests(lines: readonly string[]): string {
  const shown = lines.slice(0, MAX_SHOWN_LINES);
  while (shown.join('\n').length > MAX_SHOWN_CHARACTERS) shown.pop();
  return shown.join('\n');
}

/** Says where a refused test is. Any other error stays as it is. */
export const inHiddenTests = (error: unknown): unknown =>
  error instanceof InputError ? new InputError(`In the hidden tests: ${error.message}`) : error;
