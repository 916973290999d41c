import { expect, test } from 'vitest';
import { markMatches } from '../../tasks/regex/marks.ts';
import { stretchesOf } from './stretches.ts';

test.each([
  ['nested groups', '(?<date>(?<y>\\d+)-(?<m>\\d+))!', 'x 24-01!', ['24 date y', '- date', '01 date m', '!']],
  ['groups that overlap', '(?=(ab))a(bc)', 'abc', ['a 1', 'b 1 2', 'c 2']],
  ['groups outside the match', '(?<=(a))(?=(bc))b', 'abc', ['b 2']],
  ['an empty match', '(?=(a))', 'a', []],
])('%s', async (_, answer, text, expected) => {
  const { matches } = await markMatches('Match: a', answer, text, { options: { scope: 'anywhere' } });
  const stretches = stretchesOf(text, matches[0]);
  expect(stretches.map(({ text, groups }) => [text, ...groups].join(' '))).toEqual(expected);
});
