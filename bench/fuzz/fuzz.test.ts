import { expect, test } from 'vitest';
import { InputError } from '../../src/errors.ts';
import { Dice } from './dice.ts';
import { TARGETS } from './targets.ts';
import { fuzz } from './watch.ts';

test('a wrong error and a hang are each reported with their input, and a refusal is not', async () => {
  const source = `import { InputError } from '${new URL('../../src/errors.ts', import.meta.url)}';
    const acts = [() => true, () => { throw new InputError('No.') }, () => null.x, () => { for (;;); }];
    export const TARGETS = { planted: { make: () => acts.shift(), read: (act) => act() } };`;
  const module = `data:text/javascript,${encodeURIComponent(source)}`;
  const job = { module, target: 'planted', seed: 1, from: 10, count: 9, stretch: 0 };
  expect(await fuzz(job, 300)).toMatchObject({
    read: 3,
    accepted: 1,
    failures: [
      { index: 12, cause: expect.stringMatching(/^TypeError/) },
      { index: 13, cause: 'It hangs.' },
    ],
  });
});

test.each(Object.entries(TARGETS))('damaged %s are accepted or refused by name', async (_name, target) => {
  const inputs = Array.from({ length: 200 }, (_, index) => target.make(new Dice(1, index)));
  expect(target.make(new Dice(1, 199))).toEqual(inputs[199]);
  let accepted = 0;
  for (const input of inputs) {
    try {
      if (await target.read(input)) accepted++;
    } catch (error) {
      expect(error, JSON.stringify(input)).toBeInstanceOf(InputError);
    }
  }
  expect(accepted).toBeGreaterThan(20);
  expect(accepted).toBeLessThan(190);
});
