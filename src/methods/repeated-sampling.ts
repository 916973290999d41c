import { defineMethod } from '../search/method.ts';
import { repeat, type Script, scripted, together } from '../search/script.ts';
import { bestAnswer } from './shared/answers.ts';
import { attempt, CHAINS_AT_ONCE, finishWork } from './shared/attempts.ts';
import { GREEDY_FIRST, STUDY_PRESET, WRITING_OPTIONS } from './shared/options.ts';

export const repeatedSampling = defineMethod({
  id: 'repeated-sampling',
  label: 'Repeated sampling',
  summary: 'Writes independent chains until one passes the check.',
  version: 1,
  options: { ...WRITING_OPTIONS, greedyFirst: GREEDY_FIRST },
  presets: { study: STUDY_PRESET },
  start({ tree, options }) {
    function* keepTrying(chain: number): Script {
      if (options.greedyFirst && chain === 0)
        yield* attempt(tree, finishWork(tree.root, { ...options, temperature: 0 }));
      for (;;) yield* attempt(tree, finishWork(tree.root, options));
    }
    // A verdict waits behind every attempt already asked for, and the budget would end before it came.
    const chains = tree.world.uncheckable ? 1 : CHAINS_AT_ONCE;
    return scripted(together(repeat(chains, keepTrying)), () => bestAnswer(tree));
  },
});
