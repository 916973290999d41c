import { grade } from '../../search/answers.ts';
import type { WorkOf } from '../../search/events.ts';
import { repeat, request, type Script, together } from '../../search/script.ts';
import { attempt, drawWork, finishWork } from '../shared/attempts.ts';
import { bestTwo } from '../shared/best-two.ts';
import type { LatsContext } from './options.ts';
import { alive, type Branch, VisitTree } from './visit-tree.ts';

const VISITS_A_CHILD = 3;

/** The arithmetic study's PUCT form. Its rollouts are checked and backed up, and then thrown away. */
export class StudyLats {
  readonly visits: VisitTree;
  /** Given up on only because the budget had no room to widen them. */
  private readonly unwidened: Branch[] = [];

  constructor(private readonly context: LatsContext) {
    this.visits = new VisitTree(context, 'puct');
  }

  *iterate(): Script {
    const { tree, options } = this.context;
    const leaf = yield* this.select();
    if (!leaf) return;
    yield* this.expand(leaf);
    const [child] = bestTwo(alive(leaf.children), ({ prior }) => prior);
    if (child && !tree.isComplete(child.node)) {
      const overspend = options.overspend || undefined;
      const { score } = yield* attempt(tree, { ...finishWork(child.node, options), overspend });
      this.visits.backUp(child, score);
    } else if (leaf.children.length === 0) {
      // Every draw was rejected. A visit turns the search elsewhere.
      this.visits.backUp(leaf, 0);
      leaf.dead = !this.visits.hasUntriedStep(leaf);
    }
  }

  /** The leaf to expand, or nothing once the root is dead. */
  private *select(): Script<Branch | undefined> {
    const { root } = this.visits;
    let at = root;
    while (!root.dead && at.children.length > 0) {
      yield* this.widen(at);
      const next = this.visits.select(at);
      if (!next) at.dead = true;
      at = next ?? root;
    }
    if (root.dead) yield* this.retryWidening();
    return at.dead || at.children.length > 0 ? undefined : at;
  }

  /** Asking for a draw that doesn't fit ends the run on its budget. With more, the search goes on from here. */
  private *retryWidening(): Script {
    const unwidened = this.unwidened.splice(0).filter(({ node }) => !this.context.tree.isPruned(node));
    const [first] = unwidened;
    if (!first) return;
    yield* this.draw(first, first.children, { reserve: this.context.tree.stepsLeft(first.node) - 1 });
    for (const branch of unwidened.filter(({ node }) => !this.context.tree.isPruned(node)))
      for (let at: Branch | undefined = branch; at; at = at.parent) at.dead = false;
  }

  private *widen(branch: Branch): Script {
    const { tree, options, decide, stepsInBudget } = this.context;
    const { node, visits, children } = branch;
    const living = alive(children).length;
    const due = options.widen && (visits >= VISITS_A_CHILD * children.length || living === 0);
    if (!due || !this.visits.hasUntriedStep(branch)) return;
    if (stepsInBudget() < tree.stepsLeft(node)) {
      if (living === 0) this.unwidened.push(branch);
      return;
    }
    decide({ kind: 'widen', node, visits, children: children.length, alive: living });
    yield* this.draw(branch, children, {});
  }

  private *expand(leaf: Branch): Script {
    const { tree, options, stepsInBudget } = this.context;
    const rollout = tree.stepsLeft(leaf.node) - 1;
    // With no room even for one draw, asking for it ends the run on its budget.
    const draws = options.overspend
      ? options.samples
      : Math.max(1, Math.min(options.samples, stepsInBudget() - rollout));
    const terms = (index: number): Pick<WorkOf<'propose'>, 'reserve' | 'overspend'> =>
      options.overspend ? { overspend: index > 0 } : { reserve: rollout };
    if (rollout > 0) return yield* together(repeat(draws, (index) => this.draw(leaf, [], terms(index))));
    // A last step is checked at once, and one that failed is banned from the next draw.
    for (let index = 0; index < draws && this.visits.hasUntriedStep(leaf); index++) {
      yield* this.draw(leaf, leaf.children, terms(index));
    }
  }

  private *draw(parent: Branch, banned: Branch[], terms: Partial<WorkOf<'propose'>>): Script {
    const { tree, options } = this.context;
    const { added } = yield* request({
      ...drawWork(parent.node, this.visits.ban(parent, banned), options),
      ...terms,
    });
    const { child, isNew } = this.visits.addChild(parent, added[0]) ?? {};
    if (!child || !isNew) return;
    if (tree.isComplete(child.node)) {
      child.prior = yield* grade(tree, child.node);
      // Where answers are revised, one is its own rollout.
      if (!child.dead) this.visits.backUp(child, child.prior);
    } else if (!child.dead) {
      child.prior = (yield* request({ kind: 'value', node: child.node })).result.value ?? 0;
    }
  }
}
