import { expect, test } from 'vitest';
import { joinFields } from '../fields.ts';
import { readRegexProblem, REGEX_FIELDS } from './problem.ts';
import { regexTryout } from './tryout.ts';

const tried = (pattern, typed, options = {}) => regexTryout.run('', pattern, typed, { options });
const read = (fields) => readRegexProblem(joinFields(REGEX_FIELDS, fields));

test('a string is tried as the check would try it', async () => {
  expect(await tried('\\d+', '12 ')).toEqual({ input: '"12 "', result: 'no match' });
  expect((await tried('\\d+', '12 ', { scope: 'anywhere' })).result).toBe('match');
  expect(await tried('(', 'a')).toMatchObject({ failed: true, result: expect.stringContaining('not valid') });
});

test.each(['', ' 7', '"7"', 'Reject: 7', 'a\\b'])('%j becomes an example as it is', async (text) => {
  const { input } = await tried('x', text);
  expect(read(regexTryout.withTest({ match: '1', reject: 'x' }, input, 'match'))).toMatchObject({
    match: ['1', text],
    reject: ['x'],
  });
});

test('a string that was on the other list is moved', () => {
  const fields = regexTryout.withTest({ match: '1\n007', reject: 'x' }, '"007"', 'no match');
  expect(read(fields)).toMatchObject({ match: ['1'], reject: ['x', '007'] });
});
