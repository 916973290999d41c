// The tests of a pattern that extracts: what its groups hold on each line, or what each line becomes.
import { InputError, quote } from '../../../errors.ts';
import type { FieldValues } from '../../fields.ts';
import { NO_MATCH } from '../results.ts';
import { quotedIfNeeded, readTests, unquoted, writeTest } from './arrow.ts';
import { type Groups, isNumber, MAX_GROUPS, readGroups, showGroups, writeGroups } from './stated-groups.ts';

export interface GroupTests {
  kind: 'groups';
  /** All names, or all numbers. */
  names: string[];
  /** By line, a value for every one of `names`. */
  tests: ReadonlyMap<string, Groups>;
}

export interface ReplacementTests {
  kind: 'replacements';
  tests: ReadonlyMap<string, string>;
}

/** Its `kind` is also the name of its field. */
export type Extraction = GroupTests | ReplacementTests;

/** A line, and what it gives. That is nothing if it must not match. */
type Stated<Result> = [line: string, result?: Result];

function statedIn<Result>(text: string, read: (result: string, line: string) => Result): Stated<Result>[] {
  return readTests(text, (line, result) =>
    result.toLowerCase() === NO_MATCH ? [line] : [line, read(result, line)],
  );
}

function byLine<Result>(stated: Stated<Result>[], show: (result: Result) => string): Map<string, Result> {
  const tests = new Map<string, Result>();
  for (const [line, result] of stated) {
    if (result === undefined) continue;
    if (show(tests.get(line) ?? result) !== show(result))
      throw new InputError(`The line ${quote(line)} is listed twice, with different results.`);
    tests.set(line, result);
  }
  return tests;
}

/** A group that a line leaves out must capture nothing there. */
function groupTests(stated: Stated<Groups>[]): GroupTests {
  const fullestFirst = stated
    .map(([, groups]) => [...(groups?.keys() ?? [])])
    .sort((a, b) => b.length - a.length);
  const names = [...new Set(fullestFirst.flat())];
  if (names.length > MAX_GROUPS) throw new InputError(`A problem may state at most ${MAX_GROUPS} groups.`);
  if (names.every(isNumber)) names.sort((a, b) => Number(a) - Number(b));
  else if (names.some(isNumber))
    throw new InputError('Some groups have names and others have none. Name them all, or number them all.');
  const filled = stated.map(([line, groups]): Stated<Groups> => [
    line,
    groups && new Map(names.map((name) => [name, groups.get(name) ?? ''])),
  ]);
  return { kind: 'groups', names, tests: byLine(filled, showGroups) };
}

/** `unmatched` has the lines that end in `=> no match`. */
export function readExtraction({ groups = '', replacements = '' }: Partial<FieldValues>): {
  extraction?: Extraction;
  unmatched: string[];
} {
  const [captured, replaced] = [statedIn(groups, readGroups), statedIn(replacements, unquoted)];
  const [extraction, other] = [
    groupTests(captured),
    { kind: 'replacements', tests: byLine(replaced, String) } as const,
  ].filter(({ tests }) => tests.size > 0);
  if (other)
    throw new InputError('A problem states either groups or replacements. Remove one of the two lists.');
  const unmatched = [...captured, ...replaced].flatMap(([line, result]) =>
    result === undefined ? [line] : [],
  );
  return { extraction, unmatched };
}

/** Almost any answer would pass such tests. They mostly come of quotes that were meant as text. */
export function requireChange(extraction?: Extraction): void {
  if (
    extraction?.kind === 'replacements' &&
    [...extraction.tests].every(([line, result]) => line === result)
  ) {
    throw new InputError(
      String.raw`No test changes its line. Double quotes around a whole line are not part of it, so write "a" as "\"a\"".`,
    );
  }
}

export function writeExtraction(extraction: Extraction): string {
  const tests =
    extraction.kind === 'groups'
      ? [...extraction.tests].map(([line, groups]) => writeTest(line, writeGroups(groups)))
      : [...extraction.tests].map(([line, replaced]) => writeTest(line, quotedIfNeeded(replaced)));
  return tests.join('\n');
}

/** Each line with its result, spelt as a tryout spells it. */
export function shownTests(extraction: Extraction): [line: string, result: string][] {
  return extraction.kind === 'groups'
    ? [...extraction.tests].map(([line, groups]) => [line, showGroups(groups)])
    : [...extraction.tests].map(([line, replaced]) => [line, JSON.stringify(replaced)]);
}

export const linesOf = (extraction?: Extraction): string[] => [...(extraction?.tests.keys() ?? [])];
