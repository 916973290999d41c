// The counts and literal strings that a description mentions. Pieces are made of these and of the examples.

export interface Mentions {
  counts: number[];
  words: string[];
}

const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
const COUNT = new RegExp(
  String.raw`(less than |fewer than |under |more than |greater than |over )?\b(\d{1,2}|${NUMBER_WORDS.join('|')})\b`,
  'g',
);
const QUOTED = /["“]([^"“”]{1,20})["”]|(?<!\w)['‘]([^'‘’]{1,20})['’](?!\w)/g;
/** These bound the number of choices, whatever the description's length. */
const MAX_COUNTS = 8;
const MAX_WORDS = 200;

export function mentionsIn(description: string): Mentions {
  const counts = [...description.toLowerCase().matchAll(COUNT)].flatMap(([, bound, written = '']) => {
    const count = /\d/.test(written) ? Number(written) : NUMBER_WORDS.indexOf(written);
    return bound === undefined ? [count] : [count, count + (/^(?:less|fewer|under)/.test(bound) ? -1 : 1)];
  });
  const quoted = [...description.matchAll(QUOTED)].map(([, double, single]) => double ?? single ?? '');
  const bare = description.split(/[\s"“”'‘’(),.]+/).filter((word) => word !== '' && word.length <= 20);
  return {
    counts: [...new Set(counts)]
      .filter((count) => count > 0)
      .slice(0, MAX_COUNTS)
      .sort((a, b) => a - b),
    words: [...new Set([...quoted, ...bare])].slice(0, MAX_WORDS),
  };
}
