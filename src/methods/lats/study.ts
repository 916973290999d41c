import { grade } from '../../search/answers.ts';
import { repeat, request, type Script, together } from '../../search/script.ts';
import { attempt, finishWork } from '../shared/attempts.ts';
import { bestTwo } from '../shared/best-two.ts';
import type { LatsContext } from './options.ts';
import { alive, type Branch, type Terms, type VisitTree } from './visit-tree.ts';

const VISITS_A_CHILD = 3;

/** The arithmetic study's PUCT form. Its rollouts are checked and backed up, and then thrown away. */
export function studyForm(context: LatsContext, visits: VisitTree): () => Script {
  const { tree, options, decide, stepsInBudget } = context;
  /** Given up on only because the budget had no room to widen them. */
  const unwidened: Branch[] = [];

  function* iterate(): Script {
    const leaf = yield* select();
    if (!leaf) return;
    yield* expand(leaf);
    const [child] = bestTwo(alive(leaf.children), ({ prior }) => prior);
    if (child && !tree.isComplete(child.node)) {
      const overspend = options.overspend || undefined;
      const { score } = yield* attempt(tree, { ...finishWork(child.node, options), overspend });
      visits.backUp(child, score);
    } else if (leaf.children.length === 0) {
      // Every draw was rejected. A visit turns the search elsewhere.
      visits.backUp(leaf, 0);
      leaf.dead = !visits.hasUntriedStep(leaf);
    }
  }

  /** The leaf to expand, or nothing once the root is dead. */
  function* select(): Script<Branch | undefined> {
    const { root } = visits;
    let at = root;
    while (!root.dead && at.children.length > 0) {
      yield* widen(at);
      const next = visits.select(at);
      if (!next) at.dead = true;
      at = next ?? root;
    }
    if (root.dead) yield* retryWidening();
    return at.dead || at.children.length > 0 ? undefined : at;
  }

  /** Asking for a draw that doesn't fit ends the run on its budget. With more, the search goes on from here. */
  function* retryWidening(): Script {
    const waiting = unwidened.splice(0).filter(({ node }) => !tree.isPruned(node));
    const [first] = waiting;
    if (!first) return;
    yield* draw(first, first.children, { reserve: tree.stepsLeft(first.node) - 1 });
    for (const branch of waiting.filter(({ node }) => !tree.isPruned(node)))
      for (let at: Branch | undefined = branch; at; at = at.parent) at.dead = false;
  }

  function* widen(branch: Branch): Script {
    const { node, children } = branch;
    const living = alive(children).length;
    const due = options.widen && (branch.visits >= VISITS_A_CHILD * children.length || living === 0);
    if (!due || !visits.hasUntriedStep(branch)) return;
    if (stepsInBudget() < tree.stepsLeft(node)) {
      if (living === 0) unwidened.push(branch);
      return;
    }
    decide({ kind: 'widen', node, visits: branch.visits, children: children.length, alive: living });
    yield* draw(branch, children, {});
  }

  function* expand(leaf: Branch): Script {
    const rollout = tree.stepsLeft(leaf.node) - 1;
    // With no room even for one draw, asking for it ends the run on its budget.
    const draws = options.overspend
      ? options.samples
      : Math.max(1, Math.min(options.samples, stepsInBudget() - rollout));
    const terms = (index: number): Terms =>
      options.overspend ? { overspend: index > 0 } : { reserve: rollout };
    if (rollout > 0) return yield* together(repeat(draws, (index) => draw(leaf, [], terms(index))));
    // A last step is checked at once, and one that failed is banned from the next draw.
    for (let index = 0; index < draws && visits.hasUntriedStep(leaf); index++) {
      yield* draw(leaf, leaf.children, terms(index));
    }
  }

  function* draw(parent: Branch, banned: Branch[], terms: Terms): Script {
    const { child, isNew } = yield* visits.draw(parent, banned, terms);
    if (!child || !isNew) return;
    if (tree.isComplete(child.node)) {
      child.prior = yield* grade(tree, child.node);
      // Where answers are revised, one is its own rollout.
      if (!child.dead) visits.backUp(child, child.prior);
    } else if (!child.dead) {
      child.prior = (yield* request({ kind: 'value', node: child.node })).result.value ?? 0;
    }
  }

  return iterate;
}
