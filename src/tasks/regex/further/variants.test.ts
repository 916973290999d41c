import { expect, test } from 'vitest';
import { readRegexProblem } from '../problem.ts';
import { variantsOf } from './variants.ts';

const variants = (problem, answer) => variantsOf(readRegexProblem(problem), answer, { options: {} });

test.each(['^(a$', '^a{1}{2}$', String.raw`/^a\-b$/u`])(
  '%s is not valid, and has no variants',
  async (answer) => {
    expect(await variants('Match: a', answer)).toEqual([]);
  },
);

test('with no string to match, no variant may replace the answer', async () => {
  const found = await variants('A postcode.\nReject: 00000', String.raw`^\d{5}$`);
  expect(found.map(({ text }) => text)).toContain('^$');
  expect(found.filter(({ mayReplace }) => mayReplace)).toEqual([]);
});
