import type { Decision } from '../../search/decisions.ts';
import type { NodeId } from '../../search/events.ts';
import { beamLevel, beamLevelOf, type Log, type TreeNode } from '../../search/log.ts';
import { pruningOf } from '../../steering/undo.ts';

/** A decision that a node took part in. */
export interface Choice {
  decision: Decision;
  /** Its place among the events. */
  index: number;
  /** What it meant for the node. */
  result: string;
}

/** Only the leaders are logged, so a node that is not named may have lost, or may have been dead. */
const UNNAMED = 'Not among the leaders';
const NOT_KEPT = 'Not kept';

function resultFor(id: NodeId, made: Decision): string | undefined {
  switch (made.kind) {
    case 'beam':
      return made.kept.some(({ node }) => node === id) ? 'Kept' : NOT_KEPT;
    case 'prune':
      if (made.pruned.includes(id)) return 'Pruned';
      return made.kept.some(({ node }) => node === id) ? 'Kept' : undefined;
    case 'frontier':
      return made.node === id ? 'Chosen' : 'Passed over';
    case 'select':
    case 'adapt':
    case 'branch': {
      const place = made.leaders.findIndex(({ node }) => node === id);
      return place === 0 ? 'Chosen' : place > 0 ? 'Passed over' : UNNAMED;
    }
    case 'action':
    case 'fork':
      return 'Chosen';
    default:
      return undefined;
  }
}

/** The groups that a decision chooses among: a level, the children of a node, or nodes that it names. */
function groupsOf(made: Decision, lane = 0): string[] {
  switch (made.kind) {
    case 'beam':
      return [beamLevel(lane, made.depth)];
    case 'prune':
    case 'select':
      return [`below ${made.node}`];
    case 'branch':
    case 'adapt':
      // An attempt of many steps ends far below the one that it refines.
      return made.leaders.map(({ node }) => `node ${node}`);
    case 'frontier':
      return [made, made.runnerUp].flatMap((entry) => (entry ? [`node ${entry.node}`] : []));
    case 'fork':
      return [`node ${made.node}`];
    case 'action':
      return made.action === 'refine' ? [`node ${made.node}`] : [];
    default:
      return [];
  }
}

interface Index {
  scanned: number;
  nodes: number;
  /** Each decision comes with the number of nodes that there were. */
  groups: Map<string, { decision: Decision; index: number; nodes: number }[]>;
}

const indexes = new WeakMap<Log, Index>();

function indexOf(log: Log): Index {
  const index: Index = indexes.get(log) ?? { scanned: 0, nodes: 0, groups: new Map() };
  indexes.set(log, index);
  for (; index.scanned < log.events.length; index.scanned++) {
    const event = log.events[index.scanned];
    if (event?.type === 'node') index.nodes++;
    if (event?.type !== 'decision') continue;
    for (const name of groupsOf(event.decision, event.lane)) {
      const group = index.groups.get(name) ?? [];
      group.push({ decision: event.decision, index: index.scanned, nodes: index.nodes });
      index.groups.set(name, group);
    }
  }
  return index;
}

/** The decisions that chose a node or passed it over, latest first. */
export function choicesOf(log: Log, node: TreeNode): Choice[] {
  const { id, parent, rejected, duplicateOf, answer, byUser } = node;
  if (rejected !== undefined || duplicateOf !== undefined) return [];
  const { groups } = indexOf(log);
  const prunedAt = pruningOf(log, id) ?? Infinity;
  // A user's step starts a search of its own, and the search at its parent knows nothing of it.
  const isUsersStep = byUser === 'typed' || byUser === 'expanded';
  const choices = [`node ${id}`, !isUsersStep && `below ${parent}`, answer === undefined && beamLevelOf(node)]
    .flatMap((name) => (name && groups.get(name)) || [])
    .flatMap(({ decision, index, nodes }) => {
      const result = id < nodes && index < prunedAt ? resultFor(id, decision) : undefined;
      return result ? [{ decision, index, result }] : [];
    })
    .sort((a, b) => b.index - a.index);
  // A state that was kept is ranked again only if it has steps left to try, which the log does not say.
  const lastKept = choices.find(({ result }) => result === 'Kept')?.index ?? Infinity;
  return choices.filter(({ result, index }) => result !== NOT_KEPT || index < lastKept);
}

/** The choice that says most about a node: its latest win, or else the latest that gives its numbers. */
export function mostTelling(choices: Choice[]): Choice | undefined {
  const won = choices.find(({ result }) => result === 'Chosen' || result === 'Kept');
  return won ?? choices.find(({ result }) => result !== UNNAMED) ?? choices[0];
}
