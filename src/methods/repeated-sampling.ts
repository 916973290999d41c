import { bestAnswer } from '../search/answers.ts';
import type { WorkOf } from '../search/events.ts';
import { defineMethod } from '../search/method.ts';
import { flag, whole } from '../search/options.ts';
import { repeat, type Script, scripted, together } from '../search/script.ts';
import { forking, isForkable } from './forking.ts';
import { attempt, CHAINS_AT_ONCE, finishWork, isAtStart } from './shared/attempts.ts';
import { GREEDY_FIRST, STUDY_PRESET, WRITING_OPTIONS } from './shared/options.ts';

/** An attempt is chosen when it is asked for, so only those after these can follow the scores. */
const CHAINS_TO_LEARN_FROM = 6;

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
    giveWay: flag(
      'Give way',
      'While free attempts score better than the others, the two swap their shares.',
      false,
    ),
    rewrites: whole(
      'Rewrites',
      'When fixing a function that has a description, each try at a fix is followed by this many that do not see its body.',
      1,
      100,
      0,
    ),
    forks: whole(
      'Forks a round',
      'When writing a new function, each round after the first attempt has this many forks, a plan and a revision. With 0, or without Likeliest first, every attempt is fresh.',
      0,
      100,
      0,
    ),
  },
  presets: { study: STUDY_PRESET },
  start(context) {
    const { tree, options, writers } = context;
    // Below a step from the user, every attempt revises that step, and so is not forked.
    if (options.forks > 0 && options.greedyFirst && isForkable(tree.world) && isAtStart(tree))
      return forking(context);
    let asked = 0;
    const [free, held] = [
      { sum: 0, count: 0 },
      { sum: 0, count: 0 },
    ];

    function* sample(): Script {
      for (;;) {
        // Writers take turns, and each is to get every kind of attempt.
        const work = workFor(Math.floor(asked++ / writers));
        const { score } = yield* attempt(tree, work);
        const tally = work.constrained ? held : free;
        tally.sum += score;
        tally.count++;
      }
    }

    /** Ours: a model that writes well enough is only hindered by a list. */
    function isFreeAt(index: number): boolean {
      if (options.freeEvery === 0) return false;
      const isSwapped = options.giveWay && free.sum / free.count > held.sum / held.count;
      return (index % options.freeEvery === 0) !== isSwapped;
    }

    /** Ours: a likeliest first attempt of each kind, a free one now and then, and rewrites among repairs. */
    function workFor(index: number): WorkOf<'finish'> {
      const isRewrite = tree.world.original?.canRewrite === true && index % (options.rewrites + 1) > 0;
      const temperature = options.greedyFirst && index === Number(isRewrite) ? 0 : options.temperature;
      const work = finishWork(tree.root, {
        ...options,
        temperature,
        constrained: options.constrained && !isFreeAt(index),
      });
      return { ...work, ...(isRewrite && { afresh: true }) };
    }

    // A value waits behind every attempt already asked for, and the budget would end before it came.
    const chains = tree.world.uncheckable ? 1 : options.giveWay ? CHAINS_TO_LEARN_FROM : CHAINS_AT_ONCE;
    return scripted(together(repeat(chains, sample)), () => bestAnswer(tree));
  },
});
