import TinyQueue from 'tinyqueue';
import { scoreOf } from '../../search/answers.ts';
import type { NodeId } from '../../search/events.ts';
import type { TreeReader } from '../../search/tree.ts';

export interface Candidate {
  node: NodeId;
  expansions: number;
  priority: number;
}

/** Each expansion uses up a state's likeliest steps, so it must then yield to states that have had fewer. */
export function candidate(tree: TreeReader, node: NodeId, expansions = 0): Candidate {
  // The problem itself is never valued, and is taken to be solvable.
  const value = node === tree.root ? 1 : scoreOf(tree, node);
  return { node, expansions, priority: value / (1 + expansions) };
}

export const ranked = ({ node, priority }: Candidate): { node: NodeId; priority: number } => ({
  node,
  priority,
});

/** States that wait for their turn: the highest priority first, then by `tieBreak`, then the earliest. */
export class Frontier<Entry extends Candidate = Candidate> extends TinyQueue<Entry> {
  constructor(tieBreak = (a: Entry, b: Entry): number => a.expansions - b.expansions) {
    super([], (a, b) => b.priority - a.priority || tieBreak(a, b) || a.node - b.node);
  }

  dropPruned(tree: TreeReader): void {
    for (const entry of this.take(this.length)) if (!tree.isPruned(entry.node)) this.push(entry);
  }

  /** Removes up to `count` from the front. */
  take(count: number): Entry[] {
    return Array.from({ length: Math.min(count, this.length) }, () => this.pop() as Entry);
  }
}
