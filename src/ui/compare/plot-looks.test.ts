import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lookOf, spread } from './plot-looks.ts';

test('without colour, no two of 35 lines look alike', () => {
  const looks = Array.from({ length: 35 }, (_, arm) => JSON.stringify(lookOf(arm, { lines: ['black'] })));
  expect(new Set(looks).size).toBe(35);
});

test('labels keep their order and their distance, within the frame', () => {
  const property = fc.property(fc.array(fc.integer({ min: 0, max: 320 }), { maxLength: 18 }), (wanted) => {
    const placed = spread(wanted, 17, 320);
    for (const [one, at] of placed.entries()) {
      expect(at >= 0 && at <= 320).toBe(true);
      for (const [other, there] of placed.entries()) {
        if (one !== other) expect(Math.abs(at - there)).toBeGreaterThanOrEqual(17);
        if (wanted[one] < wanted[other]) expect(at).toBeLessThan(there);
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});
