import type { NodeId } from '../../search/events.ts';
import type { SearchContext } from '../../search/method.ts';
import { canExpand, hasUntriedStep } from './expansion.ts';
import { type Candidate, candidate, Frontier, ranked } from './frontier.ts';

/** Keeps the best states of each level in turn. The rest wait at their level, in case of another pass. */
export class Beam {
  private readonly levels: Frontier[] = [];
  private kept: Candidate[] = [];
  private pass = 0;
  private depth = 0;

  constructor(private readonly context: SearchContext<{ beam: number; lastBeam: number; widen: boolean }>) {
    (this.levels[0] = new Frontier()).push(candidate(context.tree, context.tree.root));
    this.enter(context.earlier, 1);
  }

  get isAtBottom(): boolean {
    return this.depth === this.levels.length;
  }

  get hasStatesLeft(): boolean {
    return this.levels.some((level) => level.length > 0);
  }

  /** Begins a pass, at the problem itself. */
  start(): NodeId[] {
    this.pass++;
    return this.moveTo(0);
  }

  /** Goes down a level, where the candidates compete with any states that wait there. */
  keepBest(candidates: readonly NodeId[]): NodeId[] {
    const { tree } = this.context;
    for (const { node, expansions } of this.kept)
      if (hasUntriedStep(tree, node)) this.levels[this.depth]?.push(candidate(tree, node, expansions + 1));
    this.enter(candidates, this.depth + 1);
    return this.moveTo(this.depth + 1);
  }

  dropPruned(): void {
    for (const level of this.levels) level.dropPruned(this.context.tree);
  }

  private enter(nodes: readonly NodeId[], depth: number): void {
    const { tree } = this.context;
    for (const node of nodes)
      if (canExpand(tree, node)) (this.levels[depth] ??= new Frontier()).push(candidate(tree, node));
  }

  private moveTo(depth: number): NodeId[] {
    const { pass, context } = this;
    const level = this.levels[depth] ?? new Frontier();
    const [best, candidates] = [level.peek(), level.length];
    const isChoice = best !== undefined && (depth > 0 || pass > 1);
    this.depth = depth;
    this.kept = level.take(isChoice ? this.width(best) : 1);
    if (isChoice) {
      const above = context.tree.node(context.tree.root).depth;
      context.decide({ kind: 'beam', pass, depth: above + depth, kept: this.kept.map(ranked), candidates });
    }
    return this.kept.map(({ node }) => node);
  }

  private width({ node, priority }: Candidate): number {
    const { tree, options } = this.context;
    // A single pass ends at a level whose values are all 0.
    if (!options.widen && priority === 0) return 0;
    return tree.stepsLeft(node) === 1 && !tree.isComplete(node) ? options.lastBeam : options.beam;
  }
}
