// A test is a line, an arrow, and what the line should give.
import { InputError, quote } from '../../../errors.ts';
import { parseJson } from '../../../json.ts';
import { linesIn } from '../../reply-text.ts';
import { NO_MATCH } from '../results.ts';

export const ARROW = '=>';

/** The others count only in a test that lacks the first. */
const ARROWS = [/=>/, /\s(?:->|→)(?=\s|$)/];
const AFTER_QUOTES = /^("(?:\\.|[^"\\])*")\s*(?:=>|->|→)(.*)$/s;

export const holdsArrow = (text: string): boolean => ARROWS.some((arrow) => arrow.test(text));

/** A JSON string stands for its value, and any other text for itself. */
export function unquoted(text: string): string {
  const value = parseJson(text);
  return typeof value === 'string' ? value : text;
}

function splitTest(test: string): [line: string, result: string] {
  const [, quoted = '', rest = ''] = AFTER_QUOTES.exec(test) ?? [];
  if (unquoted(quoted) !== quoted) return [unquoted(quoted), rest.trim()];
  const arrow = ARROWS.find((each) => each.test(test));
  if (!arrow) throw new InputError(`It needs "${ARROW}" between the line and what that should give.`);
  const [line = '', result = '', ...more] = test.split(arrow);
  if (more.length > 0)
    throw new InputError(
      'It has several arrows, so the end of its line is unclear. Put the line in double quotes.',
    );
  if (line.trim() === '') throw new InputError('It has no line before the arrow. Write an empty one as "".');
  return [line.trim(), result.trim()];
}

/** Reads each test of a field with `read`. An error names its test. */
export function readTests<Test>(text: string, read: (line: string, result: string) => Test): Test[] {
  return linesIn(text).map((test) => {
    try {
      return read(...splitTest(test));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`The test ${quote(test, 80)} cannot be read. ${error.message}`);
    }
  });
}

/** In quotes only where it would not be read back as it is. */
export const quotedIfNeeded = (text: string): string =>
  /^$|^["\s]|\s$|[\r\n]|=>|->|→/.test(text) || text.toLowerCase() === NO_MATCH ? JSON.stringify(text) : text;

export const writeTest = (line: string, result: string): string =>
  `${quotedIfNeeded(line)} ${ARROW} ${result}`;
