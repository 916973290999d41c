import { expect, test } from 'vitest';
import { fieldsOf, withDraft } from './draft.ts';
import { loadForm, withTask } from './form.ts';
import { expectsOtherRows, withFile, withoutFile } from './table-form.ts';

const example = withTask(loadForm(), 'sql');
const [orders, people] = ['orders.csv', 'people.csv'].map((name) => ({ name, fingerprint: '00000001' }));

test('a file takes the place of an example, but not of anything that the user typed', () => {
  expect(fieldsOf(withFile(example, orders))).toEqual({ files: 'orders.csv (00000001)' });
  const asked = withDraft(example, { problem: { ...fieldsOf(example), question: 'How many?' } });
  expect(fieldsOf(withFile(asked, orders))).toEqual({
    question: 'How many?',
    files: 'orders.csv (00000001)',
  });
  const own = { ...fieldsOf(example), tables: 'a\n1' };
  expect(fieldsOf(withFile(withDraft(example, { problem: own }), orders))).toEqual({
    ...own,
    files: 'orders.csv (00000001)',
  });
});

test('a changed file keeps its place, and the same one changes nothing', () => {
  const both = withFile(withFile(example, orders), people);
  expect(withFile(both, orders)).toBe(both);
  const changed = withFile(both, { ...orders, fingerprint: '00000002' });
  expect(fieldsOf(changed).files).toBe('orders.csv (00000002)\npeople.csv (00000001)');
  expect(fieldsOf(withoutFile(changed, 'orders.csv (00000002)')).files).toBe('people.csv (00000001)');
});

test('expected rows are doubted once their question has changed', () => {
  const typed = (problem) => withDraft(example, { problem: { ...fieldsOf(example), ...problem } });
  const earlier = 'Who?\nExpected rows:\nDara';
  expect(expectsOtherRows(example, earlier)).toBe(false);
  expect(expectsOtherRows(typed({ question: 'How many?' }))).toBe(true);
  expect(expectsOtherRows(typed({ question: 'Who?', expected: 'Dara' }), earlier)).toBe(false);
  expect(expectsOtherRows(typed({ question: 'Where?', expected: 'Dara' }), earlier)).toBe(true);
  expect(expectsOtherRows(typed({ question: 'Where?', expected: '' }))).toBe(false);
});
