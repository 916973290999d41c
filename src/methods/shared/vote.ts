import type { NodeId } from '../../search/events.ts';
import type { TreeReader } from '../../search/tree.ts';

interface Tally {
  /** The first chain with this answer. A tie goes to the earliest. */
  node: NodeId;
  votes: number;
  weight: number;
}

/** A running count of answers. */
export class Vote {
  leader?: Tally;
  private runnerUpWeight = 0;
  private readonly tallies = new Map<string | undefined, Tally>();
  private readonly answers: NodeId[] = [];

  constructor(
    private readonly tree: TreeReader,
    private readonly weightOf: (answer: NodeId) => number,
  ) {}

  get lead(): number {
    return (this.leader?.weight ?? 0) - this.runnerUpWeight;
  }

  add(node: NodeId): void {
    const { leader } = this;
    const key = this.tree.voteKey(node);
    const tally = this.tallies.get(key) ?? { node, votes: 0, weight: 0 };
    this.tallies.set(key, tally);
    this.answers.push(node);
    tally.votes++;
    tally.weight += this.weightOf(node);
    if (tally === leader) return;
    const overtakes = !leader || (tally.weight - leader.weight || leader.node - tally.node) > 0;
    this.runnerUpWeight = Math.max(this.runnerUpWeight, overtakes ? (leader?.weight ?? 0) : tally.weight);
    if (overtakes) this.leader = tally;
  }

  dropPruned(): void {
    this.tallies.clear();
    [this.leader, this.runnerUpWeight] = [undefined, 0];
    for (const node of this.answers.splice(0)) if (!this.tree.isPruned(node)) this.add(node);
  }
}
