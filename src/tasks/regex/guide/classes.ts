// Character classes, as unions of four kinds of character.

export const escapeLiteral = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
const escapeInClass = (text: string): string => text.replace(/[\\\]^-]/g, '\\$&');

const RANGES = ['A-Z', 'a-z', '0-9'];
const RANGE_TESTS = RANGES.map((range) => new RegExp(`[${range}]`));
const SYMBOL = RANGES.length;
/** More different symbols than this are taken to stand for any symbol. */
const MAX_LISTED_SYMBOLS = 2;

function kindOf(character: string): number {
  const kind = RANGE_TESTS.findIndex((test) => test.test(character));
  return kind < 0 ? SYMBOL : kind;
}

function spell(kinds: readonly number[], symbols: readonly string[]): string {
  const ranges = (inside: boolean): string =>
    RANGES.filter((_, kind) => kinds.includes(kind) === inside).join('');
  if (symbols.length <= MAX_LISTED_SYMBOLS) return `[${ranges(true)}${escapeInClass(symbols.join(''))}]`;
  return ranges(false) === '' ? '.' : `[^${ranges(false)}]`;
}

export function runLength(text: string, at: number, belongs: (character: string) => boolean): number {
  let end = at;
  while (end < text.length && belongs(text.charAt(end))) end++;
  return end - at;
}

/** The classes that the texts open with. None allows a kind of character that no text shows there. */
export function classesOpening(texts: readonly string[]): string[] {
  const unions = Array.from({ length: 15 }, (_, index) =>
    [0, 1, 2, SYMBOL].filter((kind) => (index + 1) & (1 << kind)),
  );
  const classes = unions.flatMap((kinds) => {
    const runs = texts.map((text) =>
      text.slice(
        0,
        runLength(text, 0, (character) => kinds.includes(kindOf(character))),
      ),
    );
    const seen = [...new Set(runs.join('').split(''))].sort();
    if (new Set(seen.map(kindOf)).size < kinds.length) return [];
    const symbols = seen.filter((character) => kindOf(character) === SYMBOL);
    return seen.length === 1 && symbols.length === 1 ? [] : [spell(kinds, symbols)];
  });
  const firsts = [...new Set(texts.map((text) => text.charAt(0)).filter(Boolean))];
  return firsts.length === 1 ? [...classes, ...firsts.map(escapeLiteral)] : classes;
}
