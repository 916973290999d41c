import { defineMethod } from '../search/method.ts';
import { STUDY_PRESET, WRITING_OPTIONS } from './shared/options.ts';
import { betaSampler, Scores } from './shared/posterior.ts';
import { ARITHMETIC_STUDY } from './shared/sources.ts';
import { takeTurns } from './shared/turns.ts';

export const thompson = defineMethod({
  id: 'thompson',
  label: 'Thompson sampling',
  summary:
    'Draws lots between a fresh attempt and a refinement, favouring whichever has improved the best so far.',
  source: ARITHMETIC_STUDY,
  version: 1,
  options: WRITING_OPTIONS,
  presets: { study: STUDY_PRESET },
  start(context) {
    const draw = betaSampler(context.random, 1);
    const improvements = { generate: new Scores(), refine: new Scores() };
    return takeTurns(context, {
      choose() {
        const draws = { generate: draw(improvements.generate), refine: draw(improvements.refine) };
        return {
          action: draws.refine.draw > draws.generate.draw ? 'refine' : 'generate',
          rule: 'thompson',
          draws,
        };
      },
      learn: (action, improved) => improvements[action].add(Number(improved)),
    });
  },
});
