// Checking and ranking finished answers.
import TinyQueue from 'tinyqueue';
import type { NodeId } from './events.ts';
import type { Best } from './method.ts';
import { request, type Script } from './script.ts';
import type { TreeReader } from './tree.ts';

export const hasFailed = (tree: TreeReader, node: NodeId): boolean =>
  tree.node(node).check?.status === 'fail';

export function hasPassed(tree: TreeReader, node: NodeId): boolean {
  const { status, provisional } = tree.node(node).check ?? {};
  return status === 'pass' && !provisional;
}

/** The check's score where it could tell, and otherwise the node's value. */
export function scoreOf(tree: TreeReader, node: NodeId): number {
  const { check, value } = tree.node(node);
  return (check && check.status !== 'unknown' ? check.score : value) ?? 0;
}

/** Checks the node if it is an answer. A pass ends the run, unless it is provisional or rivals are wanted. */
export function* check(tree: TreeReader, node: NodeId): Script {
  if (tree.isComplete(node) && !tree.node(node).check) yield* request({ kind: 'check', node });
}

export function* checkInTurn(tree: TreeReader, nodes: readonly NodeId[]): Script {
  for (const node of nodes) yield* check(tree, node);
}

/** Scores an attempt by its check. Where that cannot tell, the evaluator is asked for a value. */
export function* grade(tree: TreeReader, node: NodeId): Script<number> {
  yield* check(tree, node);
  const { check: checked, value } = tree.node(node);
  if (checked?.status === 'unknown' && value === undefined) yield* request({ kind: 'value', node });
  return scoreOf(tree, node);
}

/** Less than any two scores differ by. */
const NEARNESS_WEIGHT = 1e-9;

const closenessOf = (tree: TreeReader, node: NodeId): number =>
  scoreOf(tree, node) + NEARNESS_WEIGHT * (tree.node(node).check?.nearness ?? 0);

/** An answer that no check has failed comes first, then the closer one, then the earlier one. */
const worthOf = (tree: TreeReader, node: NodeId): number =>
  closenessOf(tree, node) - (hasFailed(tree, node) ? 2 : 0);

/** In a repair, the answer that changes the original least. Otherwise, and in a tie, the first. */
export function leastChanged(tree: TreeReader, answers: readonly NodeId[]): NodeId | undefined {
  const change = (node: NodeId): number => tree.world.original?.changeTo(tree.node(node).answer ?? '') ?? 0;
  return answers.toSorted((a, b) => change(a) - change(b))[0];
}

/** The live ones among these answers, the best first. */
export function rankAnswers(tree: TreeReader, answers: readonly NodeId[]): NodeId[] {
  return answers.filter((node) => tree.isLive(node)).sort((a, b) => worthOf(tree, b) - worthOf(tree, a));
}

export const liveAnswers = (tree: TreeReader, nodes: readonly NodeId[]): Best[] =>
  nodes.filter((node) => tree.isLive(node) && tree.isComplete(node)).map((node) => ({ node }));

/** What a run returns: by its check, then by its score, then the first. */
export function chooseResult(tree: TreeReader, candidates: Best[]): Best | undefined {
  // Scores lie between 0 and 1, so standings two apart never overlap.
  function worth({ node }: Best): number {
    if (!tree.isComplete(node)) return -Infinity;
    const { status, provisional } = tree.node(node).check ?? {};
    const standing = status === 'fail' ? -1 : status === 'pass' ? (provisional ? 1 : 2) : 0;
    return 2 * standing + closenessOf(tree, node);
  }
  if (candidates.length === 0) return undefined;
  return candidates.reduce((best, next) => (worth(next) > worth(best) ? next : best));
}

interface Entry {
  node: NodeId;
  worth: number;
}

interface Ranking {
  /** How many of the tree's `answerNews` are in the queue. */
  queued: number;
  queue: TinyQueue<Entry>;
}

/** The page asks for the best answer many times a second, so each tree's ranking is kept and added to. */
const rankings = new WeakMap<TreeReader['answerNews'], Ranking>();

export function bestAnswer(tree: TreeReader): Best | undefined {
  const updates = tree.answerNews;
  const { queued, queue }: Ranking = rankings.get(updates) ?? {
    queued: 0,
    queue: new TinyQueue<Entry>([], (a, b) => b.worth - a.worth || a.node - b.node),
  };
  for (const node of updates.slice(queued)) queue.push({ node, worth: worthOf(tree, node) });
  rankings.set(updates, { queued: updates.length, queue });
  for (let top = queue.peek(); top; top = queue.peek()) {
    if (tree.isLive(top.node) && top.worth === worthOf(tree, top.node)) return { node: top.node };
    queue.pop();
  }
  return undefined;
}
