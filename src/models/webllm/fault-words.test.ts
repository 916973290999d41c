import { expect, test } from 'vitest';
import { ContextError } from '../../errors.ts';
import { mayNeedFreshFiles, wouldFailAgain } from '../faults.ts';
import { GPU_WORDS, suspectFiles } from './fault-words.ts';
import { describeFolder } from './folder-address.ts';

test('a fresh download is offered only for a model that has a host', () => {
  const { model: fromFolder } = describeFolder('0'.repeat(32), 'mine');
  const messages = [
    suspectFiles('https://example.org/mine/resolve/main/', new Error('Bad')),
    suspectFiles(fromFolder, new Error('Bad')),
    GPU_WORDS.memory,
  ];
  expect(messages.map(mayNeedFreshFiles)).toEqual([true, false, false]);
});

test('only an overflow is sure to happen again', () => {
  const messages = [new ContextError(5000, 4096).message, GPU_WORDS.lost, ''];
  expect(messages.map(wouldFailAgain)).toEqual([true, false, false]);
});
