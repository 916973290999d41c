import { expect, test } from 'vitest';
import { forksIn } from './forks.ts';

const sure = (token) => ({ token, likeliest: [{ token, logprob: 0 }] });
const torn = (token, other, logprob = -1) => ({
  token,
  likeliest: [
    { token, logprob: 5 },
    { token: other, logprob: 5 + logprob },
  ],
});
const replyOf = (...tokens) => ({ text: tokens.map(({ token }) => token).join(''), tokens });

test('forks are ranked by their odds against the token taken', () => {
  expect(forksIn(replyOf(sure('return a'), torn(' +', ' -', -2), torn(' b', ' c')))).toEqual([
    { opening: 'return a + c', logOdds: -1 },
    { opening: 'return a -', logOdds: -2 },
  ]);
});

test('code that follows a line of prose is forked', () => {
  const before = 'Here it is:\n```js\nreturn';
  expect(forksIn(replyOf(sure(before), torn(' a', ' b')))).toEqual([{ opening: `${before} b`, logOdds: -1 }]);
});

test('a line break that a server puts before the tokens is passed over', () => {
  const reply = { text: '\nreturn a', tokens: [sure('return'), torn(' a', ' b')] };
  expect(forksIn(reply)).toEqual([{ opening: '\nreturn b', logOdds: -1 }]);
});

test('a reply is forked only after its opening', () => {
  const reply = { text: 'return a + b', tokens: [torn(' b', ' c')] };
  expect(forksIn(reply, 'return a +')).toEqual([{ opening: 'return a + c', logOdds: -1 }]);
});

test.each([
  ['spacing', 'a = 1', ' +', '+'],
  ['a line break', 'a = 1', ';', ';\n'],
  ['quotes', 'a =', " '", ' "'],
  ['a comment', 'a = 1\n', 'b', '#'],
  ['a variable’s name', 'a = 1; const', ' b', ' c'],
  ['a fence’s language', '```', 'javascript', 'js'],
  ['prose before the code', 'Here', ' it is:\n```js\na', ' is'],
  ['prose after the code', '```js\na\n```\n', 'This', 'Here'],
])('a choice of %s is no fork', (_, before, token, other) => {
  expect(forksIn(replyOf(sure(before), torn(token, other)))).toEqual([]);
});

test('tokens that do not spell the text give no opening that the model never wrote', () => {
  const tokens = [sure('a = "'), sure('\uFFFD'), sure('\uFFFD'), sure('"'), torn(' +', ' -')];
  expect(forksIn({ text: 'a = "ø" +', tokens })).toEqual([]);
});
