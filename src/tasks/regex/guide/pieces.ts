// The pieces that may come next in a pattern: those that every string to match can get past.
import { classesOpening, escapeLiteral, runLength } from './classes.ts';
import type { Mentions } from './mentions.ts';

export interface Piece {
  source: string;
  /** Every place at which a match from `at` can end, in order. It takes no backtracking, so no example can stall it. */
  ends(text: string, at: number): number[];
}

interface Count {
  min: number;
  max: number;
}

const MAX_ALTERNATIVES = 3;

function quantifier({ min, max }: Count): string {
  if (max === Infinity) return ['*', '+'][min] ?? `{${min},}`;
  if (max === 1) return min === 0 ? '?' : '';
  return min === max ? `{${min}}` : `{${min},${max}}`;
}

/** The counts that fit runs of these lengths, with bounds from the description. */
function countsFor(lengths: readonly number[], mentioned: readonly number[]): Count[] {
  const [shortest, longest] = [Math.min(...lengths), Math.max(...lengths)];
  const bounds = [...new Set([1, ...mentioned])];
  const mins = shortest === 0 ? [0] : bounds.filter((count) => count <= shortest);
  const maxes = [...bounds.filter((count) => count >= longest), Infinity];
  const exact = shortest === longest || bounds.includes(shortest) ? [{ min: shortest, max: shortest }] : [];
  return [...exact, ...mins.flatMap((min) => maxes.filter((max) => max > min).map((max) => ({ min, max })))];
}

const optional = (piece: Piece): Piece => ({
  source: `(${piece.source})?`,
  ends: (text, at) => [at, ...piece.ends(text, at)],
});

function runsOf(characterClass: string, rests: readonly string[], { counts }: Mentions): Piece[] {
  const test = new RegExp(characterClass);
  const length = (text: string, at: number): number =>
    runLength(text, at, (character) => test.test(character));
  const run = ({ min, max }: Count): Piece => ({
    source: characterClass + quantifier({ min, max }),
    ends: (text, at) =>
      Array.from({ length: Math.min(max, length(text, at)) - min + 1 }, (_, more) => at + min + more),
  });
  const lengths = rests.map((rest) => length(rest, 0));
  const present = lengths.filter((found) => found > 0);
  if (present.length === 0) return [];
  const whenPresent =
    present.length < lengths.length ? countsFor(present, counts).filter(({ min }) => min > 1) : [];
  return [...countsFor(lengths, counts).map(run), ...whenPresent.map(run).map(optional)];
}

function oneOf(words: readonly string[]): Piece {
  const spelled = words.map(escapeLiteral).join('|');
  return {
    source: words.length > 1 ? `(${spelled})` : spelled,
    ends: (text, at) =>
      words
        .filter((word) => text.startsWith(word, at))
        .map((word) => at + word.length)
        .sort((a, b) => a - b),
  };
}

/** The description's own strings, where the examples go on with them. */
function literals(rests: readonly string[], { words }: Mentions): Piece[] {
  const longestFirst = words.toSorted((a, b) => b.length - a.length);
  const openings = rests.map((rest) => longestFirst.find((word) => rest.startsWith(word)));
  const found = [...new Set(openings.filter((word) => word !== undefined))];
  if (found.length === 0 || found.length > MAX_ALTERNATIVES) return [];
  if (!openings.includes(undefined)) return [oneOf(found)];
  const othersEnd = rests.every((rest, index) => rest === '' || openings[index] !== undefined);
  return othersEnd ? [optional(oneOf(found))] : [];
}

export function endsAfter(pieces: readonly Piece[], text: string, at = 0): number[] {
  const ends = pieces.reduce(
    (from, piece) => [...new Set(from.flatMap((start) => piece.ends(text, start)))],
    [at],
  );
  return ends.sort((a, b) => a - b);
}

/** The pattern so far again, after each separator. */
function repeats(body: readonly Piece[], rests: readonly string[]): Piece[] {
  const [separator = '', ...others] = new Set(rests.map((rest) => rest.charAt(0)).filter(Boolean));
  const item = body.map(({ source }) => source).join('');
  if (item === '' || others.length > 0 || !/[^A-Za-z0-9]/.test(separator) || item.includes(separator))
    return [];
  const unit = [oneOf([separator]), ...body];
  const times = new Set(rests.map((rest) => rest.split(separator).length - 1));
  const [only = 0] = times;
  const { min, max } = times.size === 1 ? { min: only, max: only } : { min: 0, max: Infinity };
  const ends = (text: string, at: number): number[] => {
    const reached = new Set(min === 0 ? [at] : []);
    for (let [from, done] = [[at], 1]; from.length > 0 && done <= max; done++) {
      from = [...new Set(from.flatMap((start) => endsAfter(unit, text, start)))].filter(
        (end) => !reached.has(end),
      );
      if (done >= min) for (const end of from) reached.add(end);
    }
    return [...reached].sort((a, b) => a - b);
  };
  return [{ source: `(${escapeLiteral(separator)}${item})${quantifier({ min, max })}`, ends }];
}

/** `rests` holds what the `body` so far leaves of each string to match. */
export function nextPieces(body: readonly Piece[], rests: readonly string[], mentions: Mentions): Piece[] {
  const pieces = [
    ...classesOpening(rests).flatMap((characterClass) => runsOf(characterClass, rests, mentions)),
    ...literals(rests, mentions),
    ...repeats(body, rests),
  ].filter((piece) => {
    const taken = rests.map((rest) => piece.ends(rest, 0).at(-1));
    return !taken.includes(undefined) && taken.some((length) => length !== 0);
  });
  return [...new Map(pieces.map((piece) => [piece.source, piece])).values()];
}
