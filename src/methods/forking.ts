// Repeated sampling that spends its later attempts where the first was unsure, and on its near misses.
import TinyQueue from 'tinyqueue';
import { bestAnswer, hasFailed, hasPassed, rankAnswers } from '../search/answers.ts';
import type { Fork, NodeId, WorkOf } from '../search/events.ts';
import type { Search, SearchContext } from '../search/method.ts';
import { repeat, type Script, scripted, together } from '../search/script.ts';
import type { World } from '../search/world.ts';
import { attempt, finishWork, type Writing } from './shared/attempts.ts';

/** In log odds. A fork of a fork mostly repeats a choice that its parent's parent offers too. */
const COST_OF_DEPTH = 1;

interface Waiting extends Fork {
  node: NodeId;
  /** Its log odds, and those of the forks that led to its attempt. */
  priority: number;
}

/** A repair has its original to start from, and without tests nothing tells a near miss. */
export const isForkable = ({ language, original, uncheckable }: World): boolean =>
  language !== undefined && !original && !uncheckable;

/** How many attempts are written side by side: the forks, a plan and a revision. */
export const roundOf = (forks: number): number => forks + 2;

export function forking(context: SearchContext<Writing & { forks: number }>): Search {
  const { tree, options, decide, earlier, writers } = context;
  const waiting = new TinyQueue<Waiting>([], (a, b) => b.priority - a.priority || a.node - b.node);
  const behaviours = new Set<string>();
  const unrevised = new Set(earlier.filter((node) => tree.isRevisable(node)));
  const fresh = finishWork(tree.root, options);
  const likeliest = { ...fresh, temperature: 0 };

  /** Attempts that fail alike count as one, so only the first of them is forked or revised. */
  function* write(work: WorkOf<'finish'>, priority = 0): Script {
    const { node, forks } = yield* attempt(tree, work);
    if (node === work.node || !tree.isRevisable(node)) return;
    // The model has ignored an opening, and would write its first attempt again for each of the others.
    if (work.opening && !forks) while (waiting.pop());
    const behaviour = tree.node(node).check?.feedback ?? tree.node(node).text;
    if (behaviours.has(behaviour)) return;
    behaviours.add(behaviour);
    unrevised.add(node);
    for (const fork of forks ?? []) waiting.push({ ...fork, node, priority: priority + fork.logOdds });
  }

  function* fork(lane: number): Script {
    let next = waiting.pop();
    while (next && tree.isPruned(next.node)) next = waiting.pop();
    if (!next) return yield* write(fresh);
    const { node, opening, logOdds, priority } = next;
    decide({ kind: 'fork', node, opening, logOdds }, lane);
    const { writer } = tree.node(node);
    yield* write({ ...likeliest, node, lane, opening, writer, readForks: true }, priority - COST_OF_DEPTH);
  }

  function* revise(lane: number): Script {
    const node = rankAnswers(tree, [...unrevised]).find((one) => hasFailed(tree, one));
    if (node === undefined) return yield* write(fresh);
    unrevised.delete(node);
    decide({ kind: 'action', action: 'refine', rule: 'alternate', node }, lane);
    yield* write({ ...likeliest, node, lane });
  }

  function round(isFirst: boolean): Script[] {
    const best = bestAnswer(tree);
    // A search goes on after a pass only for rivals, and a fork would share its attempt's mistakes.
    if (best && hasPassed(tree, best.node)) return repeat(roundOf(options.forks), () => write(fresh));
    const plan = write({ ...(isFirst ? likeliest : fresh), form: 'plan' });
    // Each choice has a lane of its own, so that the log can pair it with its attempt.
    return [...repeat(options.forks, (index) => fork(index + 1)), plan, revise(options.forks + 1)];
  }

  function* run(): Script {
    yield* together(repeat(writers, () => write({ ...likeliest, readForks: true })));
    for (let isFirst = true; ; isFirst = false) yield* together(round(isFirst));
  }

  return scripted(run(), () => bestAnswer(tree));
}
