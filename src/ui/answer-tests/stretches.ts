import type { Marks } from '../../tasks/tryout.ts';

/** A part of a match that lies in the same groups throughout. */
export interface Stretch {
  text: string;
  /** Their names. One that is nested in another comes after it. */
  groups: string[];
}

/** Cuts a match wherever a group starts or ends. What a lookaround captures outside the match is left out. */
export function stretchesOf(text: string, { start, end, groups }: Marks['matches'][number]): Stretch[] {
  const edges = groups.flatMap((group) => [group.start, group.end]).filter((at) => at > start && at < end);
  const cuts = [...new Set([start, ...edges, end])].sort((a, b) => a - b);
  return cuts.slice(0, -1).map((from, index) => ({
    text: text.slice(from, cuts[index + 1]),
    groups: groups.filter((group) => group.start <= from && from < group.end).map(({ name }) => name),
  }));
}
