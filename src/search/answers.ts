// Checking and ranking finished answers.
import TinyQueue from 'tinyqueue';
import type { NodeId } from './events.ts';
import type { Best } from './method.ts';
import { request, type Script } from './script.ts';
import type { TreeReader } from './tree.ts';

export const hasFailed = (tree: TreeReader, node: NodeId): boolean =>
  tree.node(node).check?.status === 'fail';

/** The check's score where it could tell, and otherwise the verdict on the node. */
export function scoreOf(tree: TreeReader, node: NodeId): number {
  const { check, value } = tree.node(node);
  return (check && check.status !== 'unknown' ? check.score : value) ?? 0;
}

/** Checks the node if it is an answer. A pass ends the run, unless it is provisional. */
export function* check(tree: TreeReader, node: NodeId): Script {
  if (tree.isComplete(node) && !tree.node(node).check) yield* request({ kind: 'check', node });
}

/** Scores an attempt by its check. Where that cannot tell, a charged verdict stands in. */
export function* grade(tree: TreeReader, node: NodeId): Script<number> {
  yield* check(tree, node);
  const { check: checked, value } = tree.node(node);
  if (checked?.status === 'unknown' && value === undefined) yield* request({ kind: 'value', node });
  return scoreOf(tree, node);
}

/** An answer that no check has failed comes first, then the higher score, then the earlier one. */
const worthOf = (tree: TreeReader, node: NodeId): number =>
  scoreOf(tree, node) - (hasFailed(tree, node) ? 2 : 0);

/** The live ones among these answers, the best first. */
export function rankAnswers(tree: TreeReader, answers: readonly NodeId[]): NodeId[] {
  return answers.filter((node) => tree.isLive(node)).sort((a, b) => worthOf(tree, b) - worthOf(tree, a));
}

interface Entry {
  node: NodeId;
  worth: number;
}

interface Ranking {
  /** How much of the tree's `answerNews` is in the queue. */
  heard: number;
  queue: TinyQueue<Entry>;
}

/** The page asks for the best answer many times a second, so each tree's ranking is kept and added to. */
const rankings = new WeakMap<TreeReader['answerNews'], Ranking>();

export function bestAnswer(tree: TreeReader): Best | undefined {
  const news = tree.answerNews;
  const { heard, queue }: Ranking = rankings.get(news) ?? {
    heard: 0,
    queue: new TinyQueue<Entry>([], (a, b) => b.worth - a.worth || a.node - b.node),
  };
  for (const node of news.slice(heard)) queue.push({ node, worth: worthOf(tree, node) });
  rankings.set(news, { heard: news.length, queue });
  for (let top = queue.peek(); top; top = queue.peek()) {
    if (tree.isLive(top.node) && top.worth === worthOf(tree, top.node)) return { node: top.node };
    queue.pop();
  }
  return undefined;
}
