import { InputError, messageOf } from '../errors.ts';
import { LIMITS } from '../limits.ts';

/** One problem as a file holds it: named values, or a bare text. */
export interface Row {
  /** Where a person finds it, such as "Row 3". */
  place: string;
  content: string | readonly (readonly [name: string, value: unknown])[];
  /** The separator of the table that it comes from. */
  delimiter?: string;
}

/** Puts the place in front of any `InputError`. */
export function at<Value>(place: string, action: () => Value): Value {
  try {
    return action();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${place}: ${messageOf(error)}`) : error;
  }
}

/** Readers call this as they go, so that an overlong file is refused before it is all in memory. */
export function checkRowCount(count: number, allowance = 0): void {
  if (count > LIMITS.problemsInFile + allowance) {
    throw new InputError('A file may hold at most 50,000 problems. Split it into several.');
  }
}

/** Every row has a value for every column, so a small file could otherwise ask for billions. */
export function checkColumnCount(count: number): void {
  if (count > LIMITS.columnsInFile)
    throw new InputError(
      `A table may have at most ${LIMITS.columnsInFile} columns. Remove those that are not needed.`,
    );
}

export function countLineBreaks(text: string): number {
  let count = 0;
  for (let index = text.indexOf('\n'); index >= 0; index = text.indexOf('\n', index + 1)) count++;
  return count;
}
