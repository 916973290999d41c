import { InputError, quote } from '../../errors.ts';
import { type Options, type OptionsOf, type OptionSpecs, whole } from '../../search/options.ts';
import { randomSource } from '../../search/random.ts';

export const TARGET = 24;
const NUMBER_COUNT = 4;
const MAX_NUMBER = 9999;
export const HIGHEST_CARD = 13;

const COUNT_WORDS = ['no', 'one', 'two', 'three', 'four', 'five', 'six'];
const SAMPLE_NUMBERS = [4, 9, 10, 13, 2, 7];

// The count is an option, not read off the puzzle, so that a dropped or stray number is still caught.
export const GAME24_OPTIONS = {
  target: whole('Target', 'The number to make.', TARGET, MAX_NUMBER, 0),
  count: whole('Numbers in a puzzle', 'Each is used once.', NUMBER_COUNT, 6, 2),
} as const satisfies OptionSpecs;

type Rules = OptionsOf<typeof GAME24_OPTIONS>;

export function rulesFrom({ target = TARGET, count = NUMBER_COUNT }: Options = {}): Rules {
  return { target: Number(target), count: Number(count) };
}

export const countInWords = (count: number): string => COUNT_WORDS[count] ?? String(count);

/** What lies between spaces, commas, semicolons or brackets. */
export const wordsOf = (text: string): string[] =>
  text
    // Full-width digits and commas only: normalising everything would read 2² as 22.
    .replace(/[！-～]/g, (wide) => wide.normalize('NFKC'))
    .split(/[\s,;()[\]{}]+/)
    .filter(Boolean);

/** Reads whole numbers, and sorts them. */
export function parsePuzzle(text: string, count = NUMBER_COUNT): number[] {
  const words = wordsOf(text);
  if (words.length === 0) {
    const sample = SAMPLE_NUMBERS.slice(0, count).join(' ');
    throw new InputError(`The puzzle is empty. Type ${countInWords(count)} numbers, such as ${sample}.`);
  }
  for (const word of words) {
    if (!/^[-+−]?(\d+([./]\d*)?|\.\d+)$/.test(word)) throw new InputError(`${quote(word)} is not a number.`);
    if (!/^\d+$/.test(word) || Number(word) > MAX_NUMBER) {
      throw new InputError(`${quote(word)} is not a whole number from 0 to ${MAX_NUMBER}.`);
    }
  }
  if (words.length !== count) {
    const { label, min, max } = GAME24_OPTIONS.count;
    const playable = words.length >= min && words.length <= max;
    const offer = playable ? ` To play with ${words.length}, change the option "${label}" (count).` : '';
    throw new InputError(`The puzzle needs ${countInWords(count)} numbers, but has ${words.length}.${offer}`);
  }
  return words.map(Number).sort((a, b) => a - b);
}

/** Random hands of cards. With the default options, about one in five has no solution. */
export function dealHands(hands: number, seed: number, options?: Options): string[] {
  const { count } = rulesFrom(options);
  const random = randomSource(seed);
  const card = (): number => Math.ceil(random() * HIGHEST_CARD);
  return Array.from({ length: hands }, () => Array.from({ length: count }, card).join(' '));
}
