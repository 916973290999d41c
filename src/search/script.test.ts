import { expect, test } from 'vitest';
import { request, type Script, scripted, together } from './script.ts';

function* valueOf(node) {
  return (yield* request({ kind: 'value', node })).result.value;
}

test('together returns results in the order of its scripts, whichever ends first', () => {
  let results;
  function* main() {
    results = yield* together([valueOf(1), together([valueOf(2), valueOf(3)]), together([])]);
  }
  const search = scripted(main(), () => undefined);
  for (const work of search.ask().reverse())
    search.tell({ work, result: { value: work.node / 10 }, added: [] });
  expect(results).toEqual([0.1, [0.2, 0.3], []]);
});

test('a script that has no use for the results may still return them', () => {
  const main = (): Script => together([valueOf(1), valueOf(2)]);
  expect(scripted(main(), () => undefined).ask()).toMatchObject([{ node: 1 }, { node: 2 }]);
});
