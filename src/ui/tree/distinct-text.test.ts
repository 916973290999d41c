import { expect, test } from 'vitest';
import { Log } from '../../search/log.ts';
import { distinctText } from './distinct-text.ts';

function labelsOf(texts, first = {}) {
  const attempts = texts.map((text, at) => ({
    id: at + 1,
    parent: 0,
    text,
    answer: text,
    ...(at === 0 && first),
  }));
  const log = new Log(
    {},
    [{ id: 0, text: 'Problem' }, ...attempts].map((node) => ({ type: 'node', node })),
  );
  return attempts.map(({ id }) => distinctText(log, id));
}

const sum = (start, step) =>
  `function sum(all) {\n  let n = ${start};\n  for (const each of all) n ${step} each;\n  return n;\n}`;

test('each attempt is named from where it parts from all before it', () => {
  const labels = labelsOf([sum(1, '-='), sum(0, '-='), sum(0, '+='), sum(0, '-=').replaceAll('  ', '\t')]);
  expect(labels.map((label) => label.split('\n')[0])).toEqual([
    'function sum(all) {',
    '… let n = 0;',
    '… of all) n += each;',
    '… let n = 0;',
  ]);
});

test('so is an attempt of one long line, but a short one stays whole', () => {
  const query = (end) => `SELECT name FROM customers WHERE total ${end}`;
  expect(labelsOf([query('> 100'), query('>= 100')])[1]).toBe('… WHERE total >= 100');
  expect(labelsOf(['^[a-z]+-[0-9]+-[a-z]+$', '^[a-z]+-[0-9]+-[a-z]*$'])[1]).toBe('^[a-z]+-[0-9]+-[a-z]*$');
});

test('a copy of the function to fix says so', () => {
  expect(labelsOf([sum(1, '+='), sum(1, '+=')], { byUser: 'original' })[1]).toBe('(unchanged)');
});
