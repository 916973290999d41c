import { defineMethod } from '../search/method.ts';
import { oneAttempt } from './shared/one-attempt.ts';
import { SAMPLING_OPTIONS } from './shared/options.ts';

export const direct = defineMethod({
  id: 'direct',
  label: 'Direct answer',
  summary: 'Asks once, for the answer alone.',
  source: { note: 'This is the usual baseline, and has no paper of its own.' },
  version: 1,
  options: SAMPLING_OPTIONS,
  presets: {},
  start: ({ tree, options: { temperature, maxTokens } }) =>
    oneAttempt({ kind: 'direct', node: tree.root, temperature, maxTokens }),
});
