// Character classes, as unions of four kinds of character.

export const escapeLiteral = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
const escapeInClass = (text: string): string => text.replace(/[\\\]^-]/g, '\\$&');

const RANGES = ['A-Z', 'a-z', '0-9'];
const RANGE_TESTS = RANGES.map((range) => new RegExp(`[${range}]`));
const SYMBOL = RANGES.length;
const UNIONS = Array.from({ length: 15 }, (_, index) =>
  [0, 1, 2, SYMBOL].filter((kind) => (index + 1) & (1 << kind)),
);

function kindOf(character: string): number {
  const kind = RANGE_TESTS.findIndex((test) => test.test(character));
  return kind < 0 ? SYMBOL : kind;
}

const rangesOf = (kinds: readonly number[], inside = true): string =>
  RANGES.filter((_, kind) => kinds.includes(kind) === inside).join('');

const withAnySymbol = (kinds: readonly number[]): string =>
  rangesOf(kinds, false) === '' ? '.' : `[^${rangesOf(kinds, false)}]`;

/** Every union, and each that has no symbols again with one of the `characters` that it lacks. */
export const classesWith = (characters: readonly string[]): string[] =>
  UNIONS.flatMap((kinds) => {
    if (kinds.includes(SYMBOL)) return withAnySymbol(kinds);
    const lacking = characters.filter((character) => !kinds.includes(kindOf(character)));
    return ['', ...lacking].map((character) => `[${rangesOf(kinds)}${escapeInClass(character)}]`);
  });

export function runLength(text: string, at: number, belongs: (character: string) => boolean): number {
  let end = at;
  while (end < text.length && belongs(text.charAt(end))) end++;
  return end - at;
}

/**
 * The classes that the texts open with. None allows a kind of character that no text shows there.
 * Several different symbols stand for any symbol, and a list's separator is no part of its items.
 */
export function classesOpening(texts: readonly string[], isList: boolean): string[] {
  const classes = UNIONS.flatMap((kinds) => {
    const belongs = (character: string): boolean => kinds.includes(kindOf(character));
    const runs = texts.map((text) => text.slice(0, runLength(text, 0, belongs)));
    const seen = [...new Set(runs.join('').split(''))];
    if (new Set(seen.map(kindOf)).size < kinds.length) return [];
    const symbols = seen.filter((character) => kindOf(character) === SYMBOL);
    if (symbols.length > 1) return [withAnySymbol(kinds)];
    return symbols.length === 1 && (isList || kinds.length === 1)
      ? []
      : [`[${rangesOf(kinds)}${escapeInClass(symbols.join(''))}]`];
  });
  const firsts = [...new Set(texts.map((text) => text.charAt(0)).filter(Boolean))];
  return firsts.length === 1 ? [...classes, ...firsts.map(escapeLiteral)] : classes;
}
