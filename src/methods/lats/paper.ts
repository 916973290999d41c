import { check, hasFailed, scoreOf } from '../../search/answers.ts';
import type { NodeId } from '../../search/events.ts';
import { repeat, request, type Script, together } from '../../search/script.ts';
import { drawWork, reflectWork } from '../shared/attempts.ts';
import { leadersOf } from '../shared/leaders.ts';
import type { LatsContext } from './options.ts';
import { type Branch, meanReward, VisitTree } from './visit-tree.ts';

/** LATS as Zhou et al. 2023 give it: UCT, ratings mixed with self-consistency, and reflection. */
export class PaperLats {
  readonly visits: VisitTree;
  private failures: NodeId[] = [];
  /** Reflected on when the next iteration starts, so that the last failure costs no call. */
  private latestFailure?: NodeId;

  constructor(private readonly context: LatsContext) {
    this.visits = new VisitTree(context, 'uct');
    this.latestFailure = context.earlier.find((node) => hasFailed(context.tree, node));
  }

  *iterate(): Script {
    const { tree, decide } = this.context;
    yield* this.reflect();
    let end = this.visits.descend();
    if (this.failures.length > 0) decide({ kind: 'recall', node: end.node, lessons: this.failures });
    do {
      const best = yield* this.expand(end);
      if (!best) break;
      end = best;
    } while (!tree.isComplete(end.node));
    const answered = tree.isComplete(end.node) && end.tries === 0;
    this.visits.backUp(end, answered ? scoreOf(tree, end.node) : 0);
    this.visits.bury(end, ({ tries }) => tries === 0);
    this.latestFailure = answered && hasFailed(tree, end.node) ? end.node : undefined;
  }

  private get memory(): { failures?: NodeId[]; lessons?: NodeId[] } {
    return this.failures.length > 0 ? { failures: this.failures, lessons: this.failures } : {};
  }

  private *reflect(): Script {
    const { options } = this.context;
    if (this.latestFailure === undefined || options.memory === 0) return;
    yield* request({ ...reflectWork(this.latestFailure, options), reserve: 1 });
    this.failures = [...this.failures, this.latestFailure].slice(-options.memory);
  }

  /** Samples and evaluates the leaf's children, and returns the one with the highest value. */
  private *expand(leaf: Branch): Script<Branch | undefined> {
    const { tree, options } = this.context;
    const timesDrawn = new Map<Branch, number>();
    leaf.tries++;
    yield* together(repeat(options.samples, () => this.draw(leaf, timesDrawn)));
    const children = leaf.children.filter(({ node }) => tree.isLive(node));
    yield* together(
      children.map((child) => this.evaluate(child, (timesDrawn.get(child) ?? 0) / options.samples)),
    );
    return leadersOf(children, meanReward)[0];
  }

  private *draw(leaf: Branch, timesDrawn: Map<Branch, number>): Script {
    const { tree, options } = this.context;
    const { added } = yield* request({ ...drawWork(leaf.node, [], options), ...this.memory });
    const child = this.visits.adopt(leaf, added[0])?.child;
    if (!child) return;
    timesDrawn.set(child, (timesDrawn.get(child) ?? 0) + 1);
    yield* check(tree, child.node);
  }

  private *evaluate(child: Branch, share: number): Script {
    const { temperature, ratingWeight } = this.context.options;
    const { result } = yield* request({
      kind: 'value',
      node: child.node,
      rating: { temperature },
      ...this.memory,
    });
    child.visits = 1;
    child.rewards = ratingWeight * (result.value ?? 0) + (1 - ratingWeight) * share;
  }
}
