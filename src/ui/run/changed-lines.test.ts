import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changedLines } from './changed-lines.ts';

const spelt = ({ sign, parts }) =>
  sign + parts.map(({ text, isMarked }) => (isMarked ? `«${text}»` : text)).join('');
const shown = (original, answer) => changedLines(original, answer).map((lines) => lines.map(spelt));

test('an altered line has its changes marked, and a replaced one has none', () => {
  expect(shown('a\nmatch(/(\\d)h/)\nreturn 1', 'a\nmatch(/(\\d+)h/)\nthrow error')).toEqual([
    [' a', '-match(/(\\d)h/)', '-return 1', '+match(/(\\d«+»)h/)', '+throw error'],
  ]);
});

test('a change of indentation is shown, since it changes what Python does', () => {
  expect(shown('    return total', '  return total')).toEqual([['-«    »return total', '+«  »return total']]);
});

test('lines far from any change are left out', () => {
  const lines = Array.from({ length: 40 }, (_, at) => `line ${at}`);
  const hunks = shown(lines.join('\n'), lines.toSpliced(30, 1).toSpliced(0, 0, 'first').join('\n'));
  expect(hunks.map((hunk) => [hunk[0], hunk.at(-1)])).toEqual([
    ['+first', ' line 3'],
    [' line 26', ' line 34'],
  ]);
});

test('a long function that was rewritten is not compared', () => {
  const text = (word) => Array.from({ length: 300 }, (_, at) => `${word} ${at}`).join('\n');
  expect(changedLines(text('old'), text('new'))).toEqual([]);
});

test('a short function’s diff spells both versions exactly', () => {
  const code = fc
    .array(fc.string({ unit: fc.constantFrom(...'ab +-\\\t'), maxLength: 8 }), { minLength: 1, maxLength: 4 })
    .map((lines) => lines.join('\n'));
  const spellsBoth = (original, answer) => {
    fc.pre(original !== answer);
    const without = (other) =>
      changedLines(original, answer)
        .flat()
        .flatMap(({ sign, parts }) => (sign === other ? [] : parts.map(({ text }) => text).join('')))
        .join('\n');
    expect([without('+'), without('-')]).toEqual([original, answer]);
  };
  fc.assert(fc.property(code, code, spellsBoth), { seed: 1 });
});
