import { scoreOf } from '../../search/answers.ts';
import type { NodeId, WorkOf } from '../../search/events.ts';
import { request, type Script } from '../../search/script.ts';
import { drawWork } from '../shared/attempts.ts';
import { canExpand, hasUntriedStep } from '../shared/expansion.ts';
import { bestTwo } from '../shared/best-two.ts';
import type { LatsContext } from './options.ts';

/** A node that the search has taken into its own tree. The run's tree also holds discarded rollouts. */
export interface Branch {
  readonly node: NodeId;
  readonly parent?: Branch;
  readonly children: Branch[];
  visits: number;
  /** Iterations in flight below here. Each counts as a visit with no reward, which turns the next elsewhere. */
  pending: number;
  rewards: number;
  /** The value of the step that led here. */
  prior: number;
  /** How many times a step has been asked for from here. */
  tries: number;
  /** Nothing is left to try here or below. */
  dead: boolean;
}

/** What a form adds to its request for a step. */
export type Terms = Pick<WorkOf<'propose'>, 'reserve' | 'overspend' | 'failures' | 'lessons'>;
/** The child that a drawn step is, and whether it is new. Neither for a rejected step. */
type Drawn = { child?: Branch; isNew?: boolean };

function branchAt(node: NodeId, parent?: Branch): Branch {
  return { node, parent, children: [], visits: 0, pending: 0, rewards: 0, prior: 0, tries: 0, dead: false };
}

const visitsTo = ({ visits, pending }: Branch): number => visits + pending;
export const meanReward = (branch: Branch): number => branch.rewards / Math.max(1, visitsTo(branch));
export const alive = (branches: readonly Branch[]): Branch[] => branches.filter(({ dead }) => !dead);

/** The statistics, selection and back-up that all forms of LATS share. */
export class VisitTree {
  readonly root: Branch;

  constructor(private readonly context: LatsContext) {
    this.root = branchAt(context.tree.root);
  }

  /** Takes in the answers of an earlier run, as attempts that have each been visited once. */
  addEarlier(): void {
    const { tree, earlier } = this.context;
    for (const node of earlier) {
      const { child, isNew } = canExpand(tree, node) ? this.addChild(this.root, node) : {};
      if (!child || !isNew) continue;
      child.prior = scoreOf(tree, node);
      this.root.tries = 1;
      this.backUp(child, child.prior);
    }
  }

  dropPruned(): void {
    const reached = [this.root];
    for (const branch of reached) {
      branch.dead ||= this.context.tree.isPruned(branch.node);
      for (const child of branch.children) reached.push(child);
    }
  }

  /** Asks for one step from `parent`, other than those to the `banned` children. */
  *draw(parent: Branch, banned: Branch[], terms: Terms): Script<Drawn> {
    const work = drawWork(parent.node, this.ban(parent, banned), this.context.options);
    const { added } = yield* request({ ...work, ...terms });
    return this.addChild(parent, added[0]);
  }

  addChild(parent: Branch, drawn: NodeId | undefined): Drawn {
    const { tree } = this.context;
    if (drawn === undefined || tree.node(drawn).rejected !== undefined) return {};
    const key = tree.key(drawn);
    const known = parent.children.find(({ node }) => tree.key(node) === key);
    if (known) return { child: known, isNew: false };
    const { duplicateOf = drawn } = tree.node(drawn);
    // A step that a rollout took first is taken over. A state first reached by another route is explored there.
    const child = branchAt(tree.node(duplicateOf).parent === parent.node ? duplicateOf : drawn, parent);
    child.dead = !canExpand(tree, child.node);
    parent.children.push(child);
    return { child, isNew: true };
  }

  private ban({ node, children }: Branch, banned = children): string[] {
    const nodes = banned.map((child) => child.node);
    return this.context.tree.triedSteps(node, nodes);
  }

  hasUntriedStep(branch: Branch): boolean {
    const { tree } = this.context;
    if (tree.isPruned(branch.node)) return false;
    const tooFew = branch.children.length < (tree.moves(branch.node)?.length ?? Infinity);
    return tooFew || hasUntriedStep(tree, branch.node, this.ban(branch));
  }

  /** The live child with the highest mean reward plus bonus. */
  select(parent: Branch): Branch | undefined {
    const { options, decide } = this.context;
    const rule = options.form === 'paper' ? 'uct' : 'puct';
    const live = alive(parent.children);
    if (live.length <= 1) return live[0];
    const visits = visitsTo(parent);
    const bonus = (child: Branch): number =>
      options.exploration *
      (rule === 'puct'
        ? (child.prior * Math.sqrt(visits + 1)) / (1 + visitsTo(child))
        : Math.sqrt(Math.log(Math.max(1, visits)) / visitsTo(child)));
    const best = bestTwo(live, (child) => meanReward(child) + bonus(child));
    const leaders = best.map((child) => ({
      node: child.node,
      visits: visitsTo(child),
      mean: meanReward(child),
      bonus: bonus(child),
      ...(rule === 'puct' && { prior: child.prior }),
    }));
    decide({ kind: 'select', rule, node: parent.node, visits, candidates: live.length, leaders });
    return best[0];
  }

  /** Selects level by level, to a node with no live child. */
  descend(): Branch {
    let end = this.root;
    for (let next = this.select(end); next; next = this.select(next)) end = next;
    return end;
  }

  /** Adds to the iterations in flight on the path to `end`. */
  addPending(end: Branch, change: 1 | -1): void {
    for (let at: Branch | undefined = end; at; at = at.parent) at.pending += change;
  }

  /** Returns `from`, where the iteration ended. */
  backUp(from: Branch, reward: number): Branch {
    this.context.decide({ kind: 'backup', node: from.node, reward });
    for (let at: Branch | undefined = from; at; at = at.parent) {
      at.visits++;
      at.rewards += reward;
    }
    return from;
  }

  /** Marks as dead each node, from `from` upwards, that has no live child and no step left to draw. */
  markDead(from: Branch, canDraw: (branch: Branch) => boolean): void {
    for (let at: Branch | undefined = from; at; at = at.parent) {
      if (!at.dead && (alive(at.children).length > 0 || canDraw(at))) return;
      at.dead = true;
    }
  }
}
