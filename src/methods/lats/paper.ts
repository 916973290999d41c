import { check, hasFailed, scoreOf } from '../../search/answers.ts';
import type { NodeId } from '../../search/events.ts';
import { repeat, request, type Script, together } from '../../search/script.ts';
import { drawWork, reflectWork } from '../shared/attempts.ts';
import { bestTwo } from '../shared/best-two.ts';
import type { LatsContext } from './options.ts';
import { type Branch, meanReward, VisitTree } from './visit-tree.ts';

/** A child as it was drawn, or nothing for a step that was rejected. */
type Sample = Branch | undefined;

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

  /** The paper's six operations: selection, expansion, evaluation, simulation, backpropagation and reflection. */
  *iterate(): Script {
    const { tree, decide } = this.context;
    yield* this.reflect();
    let end = this.visits.descend();
    if (this.failures.length > 0) decide({ kind: 'recall', node: end.node, lessons: this.failures });
    // The first round is the expansion and evaluation, and the rest are the simulation.
    do {
      const samples = yield* this.expand(end);
      const children = end.children.filter(({ node }) => tree.isLive(node));
      yield* together(children.map((child) => this.evaluate(child, samples)));
      const [best] = bestTwo(children, meanReward);
      if (!best) break;
      end = best;
    } while (!tree.isComplete(end.node));
    const answered = tree.isComplete(end.node) && end.tries === 0;
    this.visits.backUp(end, answered ? scoreOf(tree, end.node) : 0);
    this.visits.markDead(end, ({ tries }) => tries === 0);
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

  private expand(leaf: Branch): Script<Sample[]> {
    leaf.tries++;
    return together(repeat(this.context.options.samples, () => this.sample(leaf)));
  }

  private *sample(leaf: Branch): Script<Sample> {
    const { tree, options } = this.context;
    const { added } = yield* request({ ...drawWork(leaf.node, [], options), ...this.memory });
    const child = this.visits.addChild(leaf, added[0])?.child;
    if (child) yield* check(tree, child.node);
    return child;
  }

  /** V = λ·LM + (1 − λ)·SC: the model's rating, and the child's share of the samples. */
  private *evaluate(child: Branch, samples: Sample[]): Script {
    const { temperature, ratingWeight } = this.context.options;
    const { result } = yield* request({
      kind: 'value',
      node: child.node,
      rating: { temperature },
      ...this.memory,
    });
    const share = samples.filter((sample) => sample === child).length / samples.length;
    child.visits = 1;
    child.rewards = ratingWeight * (result.value ?? 0) + (1 - ratingWeight) * share;
  }
}
