// The pieces that may come next in a pattern: those that every string to match can get past.
import { classesOpening, escapeLiteral, runLength } from './classes.ts';
import type { Count, Mentions } from './mentions.ts';

export interface Piece {
  source: string;
  /** Set on a run whose length may vary: which characters it takes. */
  openRun?: RegExp;
  /** Every place at which a match from `at` can end, in order. It takes no backtracking, so no example can stall it. */
  ends(text: string, at: number): number[];
}

const MAX_ALTERNATIVES = 3;
/** With more, a pattern can spell out any examples one after another. */
const MAX_OPTIONAL_PIECES = 3;

export const ANY_NUMBER: Count = { min: 0, max: Infinity };

export const sourceOf = (pieces: readonly Piece[]): string => pieces.map(({ source }) => source).join('');

export function quantifier({ min, max }: Count): string {
  if (max === Infinity) return ['*', '+'][min] ?? `{${min},}`;
  if (max === 1) return min === 0 ? '?' : '';
  return min === max ? `{${min}}` : `{${min},${max}}`;
}

/** The description's counts that these runs reach, and "one" or "one or more" where it gives none. */
function countsFor(lengths: readonly number[], mentioned: readonly Count[]): Count[] {
  const [shortest, longest] = [Math.min(...lengths), Math.max(...lengths)];
  const fitting = mentioned.filter(
    ({ min, max }) => min <= shortest && (max >= longest || (min === max && min === shortest)),
  );
  if (longest > 1) fitting.push({ min: 1, max: Infinity });
  if (shortest === 1) fitting.push({ min: 1, max: 1 });
  return fitting;
}

const optional = (piece: Piece): Piece => ({
  source: `(${piece.source})?`,
  ends: (text, at) => [at, ...piece.ends(text, at)],
});

function runsOf(characterClass: string, rests: readonly string[], mentions: Mentions): Piece[] {
  const test = new RegExp(characterClass);
  const length = (text: string, at: number): number =>
    runLength(text, at, (character) => test.test(character));
  const run = ({ min, max }: Count): Piece => ({
    source: characterClass + quantifier({ min, max }),
    openRun: max > min ? test : undefined,
    ends: (text, at) =>
      Array.from({ length: Math.min(max, length(text, at)) - min + 1 }, (_, more) => at + min + more),
  });
  const present = rests.map((rest) => length(rest, 0)).filter((found) => found > 0);
  if (present.length === 0) return [];
  const counts = countsFor(present, mentions.counts);
  if (present.length === rests.length) return counts.map(run);
  const endsAll = rests.every((rest) => length(rest, 0) === rest.length);
  return mentions.saysOptional || endsAll
    ? counts.map((count) => (count.min === 1 ? run({ ...count, min: 0 }) : optional(run(count))))
    : [];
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
function literals(rests: readonly string[], mentions: Mentions): Piece[] {
  const longestFirst = mentions.literals.toSorted((a, b) => b.length - a.length);
  const openings = rests.map((rest) => longestFirst.find((word) => rest.startsWith(word)));
  const found = [...new Set(openings.filter((word) => word !== undefined))];
  if (found.length === 0 || found.length > MAX_ALTERNATIVES) return [];
  if (!openings.includes(undefined)) return [oneOf(found)];
  const othersEnd = rests.every((rest, index) => rest === '' || openings[index] !== undefined);
  return othersEnd || mentions.saysOptional ? [optional(oneOf(found))] : [];
}

export function endsAfter(pieces: readonly Piece[], text: string, at = 0): number[] {
  const ends = pieces.reduce(
    (from, piece) => [...new Set(from.flatMap((start) => piece.ends(text, start)))],
    [at],
  );
  return ends.sort((a, b) => a - b);
}

/** The `item` again, after each separator. */
export function repeated(item: readonly Piece[], separator: string, { min, max }: Count): Piece {
  const unit = [oneOf([separator]), ...item];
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
  return { source: `(${sourceOf(unit)})${quantifier({ min, max })}`, ends };
}

function repeats(body: readonly Piece[], rests: readonly string[]): Piece[] {
  const [separator = '', ...others] = new Set(rests.map((rest) => rest.charAt(0)).filter(Boolean));
  const item = sourceOf(body);
  if (item === '' || others.length > 0 || !/[^A-Za-z0-9]/.test(separator) || item.includes(separator))
    return [];
  const times = new Set(rests.map((rest) => rest.split(separator).length - 1));
  const [only = 0] = times;
  return [repeated(body, separator, times.size === 1 ? { min: only, max: only } : ANY_NUMBER)];
}

/** A run followed by a wider class only marks where the examples happen to change kind. */
function widens(previous: Piece | undefined, characterClass: string): boolean {
  const taken = ['A', 'a', '0'].filter((character) => previous?.openRun?.test(character));
  return taken.length > 0 && taken.every((character) => new RegExp(characterClass).test(character));
}

/** `rests` holds what the `body` so far leaves of each string to match. */
export function nextPieces(body: readonly Piece[], rests: readonly string[], mentions: Mentions): Piece[] {
  const optionals = body.filter((piece) => piece.ends('', 0).length > 0).length;
  const pieces = [
    ...classesOpening(rests, mentions.saysList)
      .filter((characterClass) => !widens(body.at(-1), characterClass))
      .flatMap((characterClass) => runsOf(characterClass, rests, mentions)),
    ...literals(rests, mentions),
    ...repeats(body, rests),
  ].filter((piece) => {
    const taken = rests.map((rest) => piece.ends(rest, 0).at(-1));
    if (taken.includes(0) && optionals >= MAX_OPTIONAL_PIECES) return false;
    return !taken.includes(undefined) && taken.some((length) => length !== 0);
  });
  return [...new Map(pieces.map((piece) => [piece.source, piece])).values()];
}
