// Four methods with one loop. They differ only in how they choose between a fresh attempt and a refinement.
import { bestAnswer, scoreOf } from '../search/answers.ts';
import type { DecisionOf } from '../search/decisions.ts';
import { defineMethod, type Method, type Search, type SearchContext } from '../search/method.ts';
import { type Script, scripted } from '../search/script.ts';
import { attempt, refineWork, type Writing } from './shared/attempts.ts';
import { bestTwo } from './shared/best-two.ts';
import { STUDY_PRESET, WRITING_OPTIONS } from './shared/options.ts';
import { betaSampler, Scores } from './shared/posterior.ts';

type Choice = Pick<DecisionOf<'action'>, 'action' | 'rule' | 'draws'>;

interface Policy {
  /** The first attempt is always fresh, so turns count from 1. */
  choose(turn: number): Choice;
  learn?(action: Choice['action'], improved: boolean): void;
}

const FIRST = { action: 'generate', rule: 'first' } as const;

/** Generates once, then each turn generates again or refines the best attempt, as the policy says. */
function takeTurns({ tree, options, decide, earlier }: SearchContext<Writing>, policy: Policy): Search {
  /** In order, so that the best can be found again once the user has pruned it. */
  let attempts = earlier.map((node) => ({ node, score: scoreOf(tree, node) }));
  let [best] = attempts;

  function* run(): Script {
    for (let turn = 1; ;) {
      const choice = best ? policy.choose(turn++) : FIRST;
      const node = best && choice.action === 'refine' ? best.node : tree.root;
      decide({ kind: 'action', ...choice, node });
      const latest = yield* attempt(tree, refineWork(tree, node, options));
      if (tree.isPruned(latest.node)) continue;
      const improved = !best || latest.score > best.score;
      if (choice !== FIRST) policy.learn?.(choice.action, improved);
      if (improved) best = latest;
      attempts.push(latest);
    }
  }

  function onPrune(): void {
    attempts = attempts.filter(({ node }) => !tree.isPruned(node));
    [best] = bestTwo(attempts, ({ score }) => score);
  }

  return { ...scripted(run(), () => bestAnswer(tree)), onPrune };
}

interface TurnTaker extends Pick<Method, 'id' | 'label' | 'summary'> {
  policy: (random: () => number) => Policy;
}

const defineTurnTaker = ({ policy, ...names }: TurnTaker): Method =>
  defineMethod({
    ...names,
    source: {
      note: 'This method has no paper. It comes from the arithmetic study, a teaching script in lecture notes on reasoning and planning (lecture 5, on LATS and AB-MCTS; in Chinese, with no author named).',
    },
    version: 1,
    options: WRITING_OPTIONS,
    presets: { study: STUDY_PRESET },
    start: (context) => takeTurns(context, policy(context.random)),
  });

export const wider = defineTurnTaker({
  id: 'wider',
  label: 'Wider',
  summary: 'Always writes a fresh attempt.',
  policy: () => ({ choose: () => ({ action: 'generate', rule: 'always' }) }),
});

export const deeper = defineTurnTaker({
  id: 'deeper',
  label: 'Deeper',
  summary: 'Writes one attempt, then always refines the best so far.',
  policy: () => ({ choose: () => ({ action: 'refine', rule: 'always' }) }),
});

export const alternate = defineTurnTaker({
  id: 'alternate',
  label: 'Alternate',
  summary: 'Takes turns at writing a fresh attempt and refining the best so far.',
  policy: () => ({
    choose: (turn) => ({ action: turn % 2 === 1 ? 'generate' : 'refine', rule: 'alternate' }),
  }),
});

export const thompson = defineTurnTaker({
  id: 'thompson',
  label: 'Thompson sampling',
  summary:
    'Draws lots between a fresh attempt and a refinement, favouring whichever has improved the best so far.',
  policy(random) {
    const draw = betaSampler(random, 1);
    const improvements = { generate: new Scores(), refine: new Scores() };
    return {
      choose() {
        const draws = { generate: draw(improvements.generate), refine: draw(improvements.refine) };
        const action = draws.refine.draw > draws.generate.draw ? 'refine' : 'generate';
        return { action, rule: 'thompson', draws };
      },
      learn: (action, improved) => improvements[action].add(Number(improved)),
    };
  },
});
