import { bestAnswer, scoreOf } from '../../search/answers.ts';
import type { DecisionOf } from '../../search/decisions.ts';
import type { Search, SearchContext } from '../../search/method.ts';
import { type Script, scripted } from '../../search/script.ts';
import { attempt, refineWork, type Writing } from './attempts.ts';
import { bestTwo } from './best-two.ts';

export type Action = DecisionOf<'action'>['action'];

export interface Policy {
  /** The first attempt is always fresh, so turns count from 1. */
  choose(turn: number): Pick<DecisionOf<'action'>, 'action' | 'rule' | 'draws'>;
  learn?(action: Action, improved: boolean): void;
}

const FIRST = { action: 'generate', rule: 'first' } as const;

/** Generates once, then each turn generates again or refines the best attempt, as the policy says. */
export function takeTurns(
  { tree, options, decide, earlier }: SearchContext<Writing>,
  policy: Policy,
): Search {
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
