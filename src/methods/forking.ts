// Repeated sampling that spends its later attempts where the first was unsure, and on its near misses.
import TinyQueue from 'tinyqueue';
import { bestAnswer, hasFailed, rankAnswers } from '../search/answers.ts';
import type { Fork, NodeId, WorkOf } from '../search/events.ts';
import type { Search, SearchContext } from '../search/method.ts';
import { repeat, type Script, scripted, together } from '../search/script.ts';
import type { World } from '../search/world.ts';
import { attempt, finishWork, type Writing } from './shared/attempts.ts';

/** In log odds. A fork of a fork mostly repeats a choice that its parent's parent offers too. */
const COST_OF_DEPTH = 1;

interface Waiting extends Fork {
  node: NodeId;
}

/** A repair has its original to start from, and without tests nothing tells a near miss. */
export const isForkable = ({ language, original, uncheckable }: World): boolean =>
  language !== undefined && !original && !uncheckable;

/** How many attempts are written side by side: the forks, a plan and a revision. */
export const roundOf = (forks: number): number => forks + 2;

export function forking({
  tree,
  options,
  decide,
  earlier,
}: SearchContext<Writing & { forks: number }>): Search {
  const waiting = new TinyQueue<Waiting>([], (a, b) => b.logOdds - a.logOdds || a.node - b.node);
  const behaviours = new Set<string | undefined>();
  const unrevised = new Set(earlier.filter((node) => tree.isRevisable(node)));
  const fresh = finishWork(tree.root, options);
  const likeliest = { ...fresh, temperature: 0 };

  /** Attempts that fail alike count as one, so only the first of them is forked or revised. */
  function* write(work: WorkOf<'finish'>, logOdds = 0): Script {
    const { node, forks } = yield* attempt(tree, work);
    // A model that has stopped going on from openings would write the first attempt each time.
    if (work.opening && !forks) while (waiting.pop());
    const behaviour = tree.node(node).check?.feedback ?? tree.node(node).text;
    if (node === work.node || !tree.isRevisable(node) || behaviours.has(behaviour)) return;
    behaviours.add(behaviour);
    unrevised.add(node);
    for (const fork of forks ?? []) waiting.push({ ...fork, node, logOdds: logOdds + fork.logOdds });
  }

  function* fork(): Script {
    let next = waiting.pop();
    while (next && tree.isPruned(next.node)) next = waiting.pop();
    if (!next) return yield* write(fresh);
    const { node, opening, logOdds } = next;
    decide({ kind: 'fork', node, opening, logOdds });
    const { writer } = tree.node(node);
    yield* write({ ...likeliest, node, opening, writer, readForks: true }, logOdds - COST_OF_DEPTH);
  }

  function* revise(): Script {
    const node = rankAnswers(tree, [...unrevised]).find((one) => hasFailed(tree, one));
    if (node === undefined) return yield* write(fresh);
    unrevised.delete(node);
    decide({ kind: 'action', action: 'refine', rule: 'alternate', node });
    yield* write({ ...likeliest, node });
  }

  function* run(): Script {
    yield* write({ ...likeliest, readForks: true });
    for (let round = 0; ; round++) {
      const plan = write({ ...(round === 0 ? likeliest : fresh), form: 'plan' });
      yield* together([...repeat(options.forks, fork), plan, revise()]);
    }
  }

  return scripted(run(), () => bestAnswer(tree));
}
