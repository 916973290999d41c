import { expect, test } from 'vitest';
import { extensions } from '../extensions.ts';
import { METHODS } from './registry.ts';

test('the page’s list of labels is up to date', async () => {
  const own = Object.values(METHODS).filter((method) => !extensions.methods.includes(method));
  const labels = Object.fromEntries(own.map(({ id, label }) => [id, label]));
  await expect(`${JSON.stringify(labels, undefined, 2)}\n`).toMatchFileSnapshot('labels.json');
});
