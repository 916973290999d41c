import { bestAnswer } from '../search/answers.ts';
import { defineMethod } from '../search/method.ts';
import { whole } from '../search/options.ts';
import { repeat, type Script, scripted, together } from '../search/script.ts';
import { attempt, CHAINS_AT_ONCE, finishWork, type Writing } from './shared/attempts.ts';
import { GREEDY_FIRST, STUDY_PRESET, WRITING_OPTIONS } from './shared/options.ts';

export const repeatedSampling = defineMethod({
  id: 'repeated-sampling',
  label: 'Repeated sampling',
  summary: 'Writes independent chains until one passes the check.',
  source: {
    paper: {
      authors: 'Brown et al.',
      year: 2024,
      title: 'Large Language Monkeys: Scaling Inference Compute with Repeated Sampling',
      arxiv: '2407.21787',
    },
  },
  version: 1,
  options: {
    ...WRITING_OPTIONS,
    greedyFirst: GREEDY_FIRST,
    freeEvery: whole(
      'Free attempts',
      'One attempt in this many, from the first on, is not held to the legal steps. With 0, none is.',
      0,
      100,
      0,
    ),
  },
  presets: { study: STUDY_PRESET },
  start({ tree, options }) {
    let asked = 0;

    function* sample(): Script {
      for (;;) yield* attempt(tree, finishWork(tree.root, writingFor(asked++)));
    }

    /** Ours: a likeliest first attempt, and a free one now and then. */
    function writingFor(index: number): Writing {
      const temperature = options.greedyFirst && index === 0 ? 0 : options.temperature;
      const isFree = options.freeEvery > 0 && index % options.freeEvery === 0;
      return { ...options, temperature, constrained: options.constrained && !isFree };
    }

    // A value waits behind every attempt already asked for, and the budget would end before it came.
    const chains = tree.world.uncheckable ? 1 : CHAINS_AT_ONCE;
    return scripted(together(repeat(chains, sample)), () => bestAnswer(tree));
  },
});
