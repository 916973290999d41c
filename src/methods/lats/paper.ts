import { check, hasFailed, scoreOf } from '../../search/answers.ts';
import type { NodeId } from '../../search/events.ts';
import { repeat, request, type Script, together } from '../../search/script.ts';
import { reflectWork } from '../shared/attempts.ts';
import { bestTwo } from '../shared/best-two.ts';
import type { LatsContext } from './options.ts';
import { type Branch, meanReward, type Terms, type VisitTree } from './visit-tree.ts';

/** A child as it was drawn, or nothing for a step that was rejected. */
type Sample = Branch | undefined;

/** LATS as Zhou et al. 2023 give it: UCT, ratings mixed with self-consistency, and reflection. */
export function paperForm({ tree, options, decide, earlier }: LatsContext, visits: VisitTree): () => Script {
  let failures: NodeId[] = [];
  /** Reflected on when the next iteration starts, so that the last failure costs no call. */
  let latestFailure = earlier.find((node) => hasFailed(tree, node));
  const memory = (): Terms => (failures.length > 0 ? { failures, lessons: failures } : {});

  /** The paper's six operations: selection, expansion, evaluation, simulation, backpropagation and reflection. */
  function* iterate(): Script {
    yield* reflect();
    let end = visits.descend();
    if (failures.length > 0) decide({ kind: 'recall', node: end.node, lessons: failures });
    // The first round is the expansion and evaluation, and the rest are the simulation.
    do {
      const samples = yield* expand(end);
      const children = end.children.filter(({ node }) => tree.isLive(node));
      yield* together(children.map((child) => evaluate(child, samples)));
      const [best] = bestTwo(children, meanReward);
      if (!best) break;
      end = best;
    } while (!tree.isComplete(end.node));
    const answered = tree.isComplete(end.node) && end.tries === 0;
    visits.backUp(end, answered ? scoreOf(tree, end.node) : 0);
    visits.markDead(end, ({ tries }) => tries === 0);
    latestFailure = answered && hasFailed(tree, end.node) ? end.node : undefined;
  }

  function* reflect(): Script {
    if (latestFailure === undefined || options.memory === 0) return;
    yield* request({ ...reflectWork(latestFailure, options), reserve: 1 });
    failures = [...failures, latestFailure].slice(-options.memory);
  }

  function expand(leaf: Branch): Script<Sample[]> {
    leaf.tries++;
    return together(repeat(options.samples, () => sample(leaf)));
  }

  function* sample(leaf: Branch): Script<Sample> {
    const { child } = yield* visits.draw(leaf, [], memory());
    if (child) yield* check(tree, child.node);
    return child;
  }

  /** V = λ·LM + (1 − λ)·SC: the model's rating, and the child's share of the samples. */
  function* evaluate(child: Branch, samples: Sample[]): Script {
    const { temperature, ratingWeight } = options;
    const { result } = yield* request({
      kind: 'value',
      node: child.node,
      rating: { temperature },
      ...memory(),
    });
    const share = samples.filter((sample) => sample === child).length / samples.length;
    child.visits = 1;
    child.rewards = ratingWeight * (result.value ?? 0) + (1 - ratingWeight) * share;
  }

  return iterate;
}
