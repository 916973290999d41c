import { expect, test } from 'vitest';
import { extensions } from '../extensions.ts';
import { METHODS } from './registry.ts';

const own = Object.values(METHODS).filter((method) => !extensions.methods.includes(method));

test('the page’s list of labels is up to date', async () => {
  const labels = Object.fromEntries(own.map(({ id, label }) => [id, label]));
  await expect(`${JSON.stringify(labels, undefined, 2)}\n`).toMatchFileSnapshot('labels.json');
});

test.each(own)('$id cites a paper, or says whose it is', ({ source }) => {
  if (source.paper)
    expect(source.paper.arxiv).toMatch(new RegExp(`^${source.paper.year % 100}\\d\\d\\.\\d{5}$`));
  else expect(source.note).toMatch(/no paper|is ours/);
});
