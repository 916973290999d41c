// Damages valid inputs a little, so that many still get deep into a parser.
import type { Dice } from './dice.ts';

const MARKS = [
  ...' \t\n\r,;:.|=+-*/\\^$%#?!&@_~`"\'()[]{}<>019aex×÷−≈→½²１é😀\0\u00a0\u2028\ufeff\ufffd\ud83d',
];
const WORDS = [
  ...['\r\n', '\n\n', '```', '```js\n', '**', '/*', '*/', '//', '=>', '...', '${', '""', '\\"', '####', '/0'],
  ...[
    'Answer: ',
    'The answer is ',
    '<think>',
    '</think>',
    '\\frac{',
    '\\boxed{',
    '(left: ',
    '(?i)',
    'sep=;\n',
  ],
  ...[
    '\nTests:\n',
    '\nSignature:\n',
    '\nMatch:\n',
    'function ',
    'function f(',
    'const a = ',
    'return ',
    'async ',
  ],
  ...['await ', 'export ', 'export default ', 'import ', 'class ', 'assert(', 'assert.throws(', ': number'],
  ...[
    '__proto__',
    'constructor',
    'toString',
    'null',
    'NaN',
    '1e999',
    '-0',
    '.5',
    '9007199254740993',
    '{state}',
  ],
];
const PIECES = [...MARKS, ...WORDS];
const VALUES: unknown[] = [
  ...[
    null,
    true,
    false,
    0,
    1,
    2,
    -1,
    0.5,
    1e308,
    2 ** 32,
    2 ** 53 - 1,
    '',
    ' ',
    '0',
    '__proto__',
    'constructor',
  ],
  ...[[], [[]], [null], [1, 2], ['a'], {}, { toString: 0 }],
];

function edit(text: string, dice: Dice, donors: readonly string[]): string {
  const start = dice.below(text.length + 1);
  const end = start + dice.below(dice.oneIn(4) ? 60 : 4);
  const replaced = (middle: string): string => text.slice(0, start) + middle + text.slice(end);
  const donor = dice.pick(donors);
  const from = dice.below(donor.length);
  return dice.pick([
    () => replaced(''),
    () => replaced(dice.pick(PIECES)),
    () => replaced(dice.pick(PIECES) + text.slice(start, end)),
    () => replaced(text.slice(start, end).repeat(2 + dice.below(4))),
    () => replaced(donor.slice(from, from + dice.below(80))),
    () => text.slice(0, start) + text.slice(start).replace(/\d+/, String(dice.below(30))),
    () => text.slice(0, start) + text.slice(start).replace(/\w+/, () => dice.pick(WORDS)),
    () => text.slice(0, start) + text.slice(start).replace('\n', () => `\n${dice.pick(donor.split('\n'))}\n`),
    () => (dice.oneIn(2) ? text.slice(0, start) : text.slice(start)),
  ])();
}

/** A long run of one piece, or of one line, is what makes a parser that backtracks or starts again slow. */
function stretched(text: string, dice: Dice): string {
  const at = dice.oneIn(3) ? text.indexOf('\n', dice.below(text.length)) + 1 : dice.below(text.length + 1);
  const piece =
    dice.pick([
      () => dice.pick([' ', '\n', '1', 'a']),
      () => dice.pick(PIECES),
      () => dice.pick(PIECES) + dice.pick([' ', '\n', dice.pick(PIECES)]),
      () => text.slice(at, at + 1 + dice.below(8)),
      () => `${text.slice(at).split('\n', 1).join()}\n`,
    ])() || ' ';
  const rest = dice.oneIn(3) ? dice.pick(PIECES) : text.slice(at);
  return text.slice(0, at) + piece.repeat(Math.ceil(dice.stretch / piece.length)) + rest;
}

/** `donors` are other valid inputs, from which parts are borrowed. */
export function mutateText(text: string, dice: Dice, donors: readonly string[] = [text]): string {
  if (dice.stretch > 0) return stretched(dice.oneIn(2) ? text : edit(text, dice, donors), dice);
  let result = edit(text, dice, donors);
  while (dice.oneIn(2)) result = edit(result, dice, donors);
  return result;
}

const isContainer = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** Copies only the way down to the one place that it changes. */
function changed(value: unknown, dice: Dice): unknown {
  if (isContainer(value) && Object.keys(value).length > 0) {
    const entries = Object.entries(value);
    const at = dice.below(entries.length);
    const [name, item] = entries[at] as [string, unknown];
    if (dice.oneIn(8)) entries.splice(at, 1);
    else if (dice.oneIn(10)) entries.splice(at, 0, [dice.pick(WORDS), dice.pick(entries)[1]]);
    else entries[at] = [name, dice.oneIn(12) ? dice.pick(VALUES) : changed(item, dice)];
    return Array.isArray(value) ? entries.map(([, kept]) => kept) : Object.fromEntries(entries);
  }
  if (dice.oneIn(5)) return dice.pick(VALUES);
  if (typeof value === 'number') return dice.pick([0, 1, value + 1, value - 1, value * 2, 2 ** 53 - 1]);
  if (typeof value !== 'string') return !value;
  return dice.oneIn(6) ? dice.pick(WORDS) : mutateText(value, dice);
}

export function mutateData<Data>(data: Data, dice: Dice): Data {
  let result = changed(data, dice);
  while (dice.stretch === 0 && dice.oneIn(3)) result = changed(result, dice);
  return result as Data;
}

/** Mostly still JSON, since little else gets past the first line of a reader. */
export const mutateJson = (data: unknown, dice: Dice): string =>
  dice.oneIn(10) ? mutateText(JSON.stringify(data), dice) : JSON.stringify(mutateData(data, dice));
