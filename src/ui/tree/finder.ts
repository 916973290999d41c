import type { NodeId } from '../../search/events.ts';
import type { Log } from '../../search/log.ts';
import { lookOf, LOOKS } from './node-look.ts';

const plain = (text: string): string => text.toLowerCase().replaceAll('×', '*').replaceAll('−', '-');

/** The nodes whose step or state holds the query, or whose look it names, in the order of their making. */
export function find(log: Log, query: string): Set<NodeId> {
  const wanted = plain(query.trim());
  const found = new Set<NodeId>();
  if (!wanted) return found;
  for (const node of log.nodes) {
    const isMatch =
      plain(`${node.text}\n${node.state ?? ''}`).includes(wanted) || LOOKS[lookOf(log, node)].word === wanted;
    if (isMatch) found.add(node.id);
  }
  return found;
}

/** The match after or before a node, going round at the ends. */
export function nextMatch(matches: ReadonlySet<NodeId>, from: NodeId, step: 1 | -1): NodeId | undefined {
  const all = [...matches];
  return step > 0 ? (all.find((id) => id > from) ?? all[0]) : (all.findLast((id) => id < from) ?? all.at(-1));
}
