import { expect, test } from 'vitest';
import { markMatches, MAX_MATCHES } from './marks.ts';

const mark = (problem, answer, text, options = {}) => markMatches(problem, answer, text, { options });

async function marked(problem, answer, text, options) {
  const cut = ({ start, end }) => text.slice(start, end);
  const { matches } = await mark(problem, answer, text, options);
  return matches.map((match) => [cut(match), ...match.groups.map((group) => `${group.name}=${cut(group)}`)]);
}

test('each line is searched as the check would search it', async () => {
  expect(await marked('Match: 1', '\\d+', '12\r\nx 3\n45')).toEqual([['12'], ['45']]);
  expect(await marked('Match: 1', '\\d+', '12 x 3', { scope: 'anywhere' })).toEqual([['12'], ['3']]);
  expect(await marked('Match: "1\\n2"', '\\d\\n\\d', 'x 3\n4', { scope: 'anywhere' })).toEqual([['3\n4']]);
});

test('groups are marked by name or number, if they took part', async () => {
  expect(await marked('Groups: #1 => id: 1', '#(?<id>\\d)(x)?', '🚀 #1\n#2x #3')).toEqual([
    ['#1', 'id=1'],
    ['#2x', 'id=2', '2=x'],
    ['#3', 'id=3'],
  ]);
});

test('every group is named in order, even one that never takes part', async () => {
  const { names } = await mark('Groups: #1 => id: 1', '(x)?#(?<id>\\d)', '#1');
  expect(names).toEqual(['1', 'id']);
});

test('a replacement gives the new text, with its line breaks', async () => {
  const { replaced, matches } = await mark('Replace: a => -a', 'text.replace(/^/gu, "-")', '🚀\r\nb');
  expect([replaced, matches.map(({ start }) => start)]).toEqual(['-🚀\r\n-b', [0, 4]]);
});

test('the longest text fits the default limits, and the first matches are listed', async () => {
  const { matches, more, replaced } = await mark(
    'Replace: a => b',
    'text.replace(/a/g, "b")',
    'a cat\n'.repeat(16_000),
  );
  expect([matches.length, more, replaced]).toEqual([MAX_MATCHES, true, 'b cbt\n'.repeat(16_000)]);
});

test('a longer text or a runaway pattern is refused', async () => {
  await expect(mark('Match: a', 'a', 'a'.repeat(100_001))).rejects.toThrow('at most 100 kB');
  await expect(mark('Match: a', '(a+)+', `${'a'.repeat(50)}!`, { seconds: 0.05 })).rejects.toThrow(
    'backtracks',
  );
});
