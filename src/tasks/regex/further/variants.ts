// The variants of a pattern that pass its tests, weighed by how closely they follow the description.
import { type CheckContext, runScript } from '../../check-context.ts';
import type { Variant } from '../../prober.ts';
import type { Pattern } from '../anchors.ts';
import { escapeLiteral } from '../guide/classes.ts';
import { conditionsFrom } from '../guide/conditions.ts';
import { type Mentions, mentionsIn } from '../guide/mentions.ts';
import { quantifier } from '../guide/pieces.ts';
import type { RegexProblem } from '../problem.ts';
import { splitPattern, writePattern } from '../reply.ts';
import { changesOf, isValid, nodesOf } from './changes.ts';

/** The number of changes grows with a pattern's length, and so does the cost of each. */
const MAX_SOURCE = 200;
/** What each adds to the logarithm of a variant's weight. Chosen on the benchmark's tuning problems. */
const POINTS = { literal: 1.5, count: 1, otherCount: -0.75, atom: -0.5, lookaround: -0.75 };
const COUNT = /\{[\d,]+\}/g;

/** A number without quotes is far more often a count than a string. */
function stringsNamed(description: string, { literals, counts }: Mentions): string[] {
  const isCount = (text: string): boolean =>
    counts.some(({ min, max }) => [min, max].includes(Number(text))) &&
    !['"', "'", '“', '‘'].some((mark) => description.includes(mark + text));
  return literals.filter((text) => !isCount(text)).map(escapeLiteral);
}

function weigh(pattern: Pattern, strings: readonly string[], { counts }: Mentions): Variant {
  const { atoms, lookarounds } = nodesOf(pattern);
  const used: string[] = pattern.source.match(COUNT) ?? [];
  const named = counts.map(quantifier);
  const bare = pattern.source.replace(COUNT, ' ').replace(/A-Z|a-z|0-9/g, ' ');
  const stringsUsed = strings.filter((text) => bare.includes(text)).length;
  const points =
    POINTS.literal * stringsUsed +
    POINTS.count * named.filter((count) => used.includes(count)).length +
    POINTS.otherCount * used.filter((count) => !named.includes(count)).length +
    POINTS.atom * atoms.filter(({ type }) => type !== 'Character').length +
    POINTS.lookaround * lookarounds.length;
  // A least count can be met in other ways, as by two pieces in a row.
  const limits = counts.filter(({ max }) => max > 1 && max < Infinity).map(quantifier);
  return {
    text: writePattern(pattern),
    weight: Math.exp(points),
    mayReplace: stringsUsed === strings.length && limits.every((count) => used.includes(count)),
  };
}

export async function variantsOf(
  problem: RegexProblem,
  answer: string,
  context: CheckContext,
): Promise<Variant[]> {
  const { description, match, reject } = problem;
  const { source, flags } = splitPattern(answer);
  // The answer may be the closest of attempts that all failed.
  if (source.length > MAX_SOURCE || !isValid({ source, flags })) return [];
  const mentions = mentionsIn(problem);
  const changed = changesOf({ source, flags }, mentions, conditionsFrom(description, mentions));
  const ran = await runScript(
    `const [sources, flags, match, reject] = ${JSON.stringify([changed, flags, match, reject])};
    sources.filter((source) => {
      try {
        const pattern = new RegExp(source, flags);
        const matches = (text) => text.search(pattern) >= 0;
        return match.every(matches) && !reject.some(matches);
      } catch {
        return false;
      }
    })`,
    context,
  );
  // Variants only help, so one that backtracks without end is no reason to fail a run.
  const passing = 'fault' in ran ? [] : (ran.value as string[]);
  const strings = stringsNamed(description, mentions);
  const own = weigh({ source, flags }, strings, mentions).weight;
  // With no string to match, a pattern that matches nothing passes too.
  const isTested = match.length > 0;
  return passing
    .map((text) => ({ source: text, flags }))
    .filter(isValid)
    .map((pattern) => weigh(pattern, strings, mentions))
    .map(({ text, weight, mayReplace }) => ({
      text,
      weight: weight / own,
      mayReplace: mayReplace && isTested,
    }))
    .sort((a, b) => b.weight - a.weight);
}
