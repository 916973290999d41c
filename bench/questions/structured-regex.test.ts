import { expect, test } from 'vitest';
import { accepts, translateTarget } from './structured-regex.ts';

test.each([
  ['concat(repeatrange(<cap>,1,2),star(concat(<,>,<num>)))', ['A', 'AB,1,2'], ['', 'ABC', 'A,']],
  ['and(repeatatleast(<low>,2),not(contain(const(<low>))))', ['ab', 'lo'], ['a', 'slow']],
  ['concat(optional(<spec>),repeat(notcc(<let>),2))', ['12', '#1-'], ['1', '1a']],
  ['or(startwith(<x>),endwith(<any>))', ['x', 'y'], ['']],
])('%s is translated', (target, match, reject) => {
  const dfa = translateTarget(target);
  expect([...match, ...reject].filter((text) => accepts(dfa, text))).toEqual(match);
});
