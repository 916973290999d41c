import { grade } from '../../search/answers.ts';
import type { NodeId } from '../../search/events.ts';
import { request, type Script, together } from '../../search/script.ts';
import { attempt, finishWork } from '../shared/attempts.ts';
import { bestTwo } from '../shared/best-two.ts';
import type { LatsContext } from './options.ts';
import type { Branch, VisitTree } from './visit-tree.ts';

/** Added to every value, so that even a step valued at 0 is left alone after enough tries. */
const BENEFIT_OF_DOUBT = 0.05;
/** A new step is rolled out at once if it is valued at this share of the one it replaces. */
const WORTH_A_ROLLOUT = 0.25;

interface BranchPoint {
  branch: Branch;
  /** Of the step that the selected path takes from it. */
  value: number;
  strength: number;
}

/**
 * Our variant, and the default. It answers first and searches after: each rollout joins the tree,
 * and the next one leaves a failed path at its weakest step, so that no step is paid for twice.
 */
export function branchingForm(context: LatsContext, visits: VisitTree): () => Script {
  const { tree, options, decide, stepsInBudget } = context;

  function* iterate(): Script {
    const end = visits.descend();
    visits.addPending(end, 1);
    const isUntouched = end.tries === 0 && !tree.isComplete(end.node);
    const reached = isUntouched ? yield* rollOut(end) : yield* branchAt(weakestPoint(end));
    visits.addPending(end, -1);
    for (const branch of [reached, end]) visits.markDead(branch, (at) => visits.hasUntriedStep(at));
  }

  function weakestPoint(end: Branch): BranchPoint {
    const points: BranchPoint[] = [];
    // At the end every step has failed, or none could be read, or it is an answer not yet revised.
    let value = end.tries === 0 ? end.prior : (bestTwo(end.children, ({ prior }) => prior)[0]?.prior ?? 0);
    for (let branch: Branch | undefined = end; branch; branch = branch.parent) {
      const strength = (value + BENEFIT_OF_DOUBT) * Math.max(1, branch.tries) ** 2;
      if (branch === end || visits.hasUntriedStep(branch)) points.unshift({ branch, value, strength });
      value = branch.prior;
    }
    const affordable = points.filter(({ branch }) => tree.stepsLeft(branch.node) <= stepsInBudget());
    const leaders = bestTwo(affordable.length > 0 ? affordable : points, ({ strength }) => -strength);
    const [weakest] = leaders as [BranchPoint];
    decide({
      kind: 'branch',
      node: weakest.branch.node,
      leaders: leaders.map(({ branch: { node, tries }, ...point }) => ({ node, tries, ...point })),
    });
    return weakest;
  }

  /** Draws another step, and follows it if it deserves that. Returns where the iteration ends. */
  function* branchAt({ branch, value }: BranchPoint): Script<Branch> {
    branch.tries++;
    const reserve = tree.stepsLeft(branch.node) - 1;
    const { child, isNew } = yield* visits.draw(branch, branch.children, { reserve });
    if (!child || !isNew || !tree.isLive(child.node)) return visits.backUp(branch, 0);
    if (tree.isComplete(child.node)) {
      const score = yield* grade(tree, child.node);
      yield* valueSteps([child], child.node);
      return visits.backUp(child, score);
    }
    yield* valueStep(child);
    return child.prior >= WORTH_A_ROLLOUT * value ? yield* rollOut(child) : visits.backUp(child, 0);
  }

  function* rollOut(from: Branch): Script<Branch> {
    const { node, score, added } = yield* attempt(tree, finishWork(from.node, options));
    const steps: Branch[] = [];
    let tip = from;
    while (!tree.isComplete(tip.node)) {
      tip.tries++;
      const { child } = visits.addChild(tip, added[steps.length]);
      if (!child) break;
      steps.push((tip = child));
    }
    yield* valueSteps(steps, node);
    return visits.backUp(tip, score);
  }

  /** Values the new steps of the attempt that ends at `answer`. What its check has shown is not asked again. */
  function* valueSteps(steps: Branch[], answer: NodeId): Script {
    const rightSteps = tree.node(answer).check?.rightSteps;
    if (rightSteps === undefined) return yield* together(steps.map(valueStep));
    for (let at = steps.at(-1); at?.parent; at = at.parent) {
      const isRight = tree.node(at.node).depth <= rightSteps;
      at.prior = Number(isRight);
      at.dead ||= !isRight;
    }
  }

  function* valueStep(step: Branch): Script {
    const { node } = step;
    // An answer that may be revised has no steps to doubt, so its score says all there is.
    if (tree.isRevisable(node)) step.prior = yield* grade(tree, node);
    else step.prior = tree.node(node).value ?? (yield* request({ kind: 'value', node })).result.value ?? 0;
  }

  return iterate;
}
