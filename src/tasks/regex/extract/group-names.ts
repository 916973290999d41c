// Gives a pattern's groups the names that the user stated. It is a guess, which the check then tests.
import { opensGroup, type Pattern, tokensIn } from '../anchors.ts';
import type { GroupTests } from './extraction.ts';
import { isNumber } from './stated-groups.ts';

interface Group {
  /** Where its opening, with any name, starts and ends in the source. */
  start: number;
  end: number;
  name?: string;
  /** The nearest capturing group around it. */
  parent?: Group;
}

const OPENING = /\((?:(?!\?)|\?<([^=!>()]+)>)/y;
/** As in `(-(\w+))?`, whose outer group is there only to be optional. */
const SEPARATOR_THEN_GROUP = /^(?:\\[\Ws][*+]?|[-_:,;=#@/ ])*\(/;

/** The capturing groups, in the order of their numbers. */
export function groupsIn(pattern: Pattern): Group[] {
  const groups: Group[] = [];
  const around: (Group | undefined)[] = [];
  let start = 0;
  for (const token of tokensIn(pattern) ?? []) {
    if (token === ')') around.pop();
    if (opensGroup(token)) {
      OPENING.lastIndex = start;
      const opening = OPENING.exec(pattern.source);
      const parent = around.at(-1);
      if (opening) groups.push({ start, end: OPENING.lastIndex, name: opening[1], parent });
      around.push(opening ? groups.at(-1) : parent);
    }
    start += token.length;
  }
  return groups;
}

/** As stated, unless a line that has every group shows them in another order. */
function namesInOrder({ names, tests }: GroupTests): string[] {
  const full = [...tests].find(([, groups]) => [...groups.values()].every(Boolean));
  if (!full) return names;
  const [line, groups] = full;
  let end = 0;
  const isInOrder = [...groups.values()].every((value) => {
    const at = line.indexOf(value, end);
    end = at + value.length;
    return at >= 0;
  });
  const place = (name: string): number => line.indexOf(groups.get(name) ?? '');
  return isInOrder ? names : names.toSorted((a, b) => place(a) - place(b));
}

function renamed({ source, flags }: Pattern, groups: readonly Group[], names: readonly string[]): Pattern {
  const parts = groups.map(
    ({ start }, at) => `${source.slice(groups[at - 1]?.end ?? 0, start)}(?<${names[at]}>`,
  );
  const newNames = new Map(groups.map(({ name }, at) => [name, names[at]]));
  const named = parts.join('') + source.slice(groups.at(-1)?.end);
  return {
    source: named.replace(/\\k<([^<>]+)>|\\[^]/g, (found, name = '') =>
      newNames.has(name as string) ? `\\k<${newNames.get(name as string)}>` : found,
    ),
    flags,
  };
}

/** The groups that most likely hold the values, as lists to choose from by their length. */
function readingsOf({ source }: Pattern, groups: readonly Group[]): Group[][] {
  const parents = new Set(groups.map(({ parent }) => parent));
  const onlyWraps = (group: Group): boolean =>
    parents.has(group) && SEPARATOR_THEN_GROUP.test(source.slice(group.end, group.end + 10));
  return [
    groups.filter((group) => !onlyWraps(group) && (!group.parent || onlyWraps(group.parent))),
    [...groups],
    groups.filter(({ parent }) => !parent),
    groups.filter((group) => !parents.has(group)),
  ];
}

/** The missing names go to the other groups, in order. */
export function withStatedNames(pattern: Pattern, stated: GroupTests): Pattern {
  if (stated.names.some(isNumber)) return pattern;
  const groups = groupsIn(pattern);
  const missing = namesInOrder(stated).filter((name) => !groups.some((group) => group.name === name));
  const readings = readingsOf(pattern, groups).map((reading) =>
    reading.filter(({ name = '' }) => !stated.names.includes(name)),
  );
  const chosen =
    readings.find(({ length }) => length === missing.length) ??
    readings.find(({ length }) => length > missing.length);
  return chosen ? renamed(pattern, chosen.slice(0, missing.length), missing) : pattern;
}
