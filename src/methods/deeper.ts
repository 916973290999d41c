import { defineMethod } from '../search/method.ts';
import { STUDY_PRESET, WRITING_OPTIONS } from './shared/options.ts';
import { ARITHMETIC_STUDY } from './shared/sources.ts';
import { takeTurns } from './shared/turns.ts';

export const deeper = defineMethod({
  id: 'deeper',
  label: 'Deeper',
  summary: 'Writes one attempt, then always refines the best so far.',
  source: ARITHMETIC_STUDY,
  version: 1,
  options: WRITING_OPTIONS,
  presets: { study: STUDY_PRESET },
  start: (context) => takeTurns(context, { choose: () => ({ action: 'refine', rule: 'always' }) }),
});
