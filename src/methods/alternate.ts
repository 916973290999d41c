import { defineMethod } from '../search/method.ts';
import { STUDY_PRESET, WRITING_OPTIONS } from './shared/options.ts';
import { ARITHMETIC_STUDY } from './shared/sources.ts';
import { takeTurns } from './shared/turns.ts';

export const alternate = defineMethod({
  id: 'alternate',
  label: 'Alternate',
  summary: 'Takes turns at writing a fresh attempt and refining the best so far.',
  source: ARITHMETIC_STUDY,
  version: 1,
  options: WRITING_OPTIONS,
  presets: { study: STUDY_PRESET },
  start: (context) =>
    takeTurns(context, {
      choose: (turn) => ({ action: turn % 2 === 1 ? 'generate' : 'refine', rule: 'alternate' }),
    }),
});
