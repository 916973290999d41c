// The different results that a run's queries gave.
import { Log, type TreeNode } from '../../search/log.ts';
import type { QueryResult, RivalResult, RunOfQueries } from '../tables.ts';

const MAX_RIVALS = 5;

export async function rivalResults(
  { settings, events, best }: RunOfQueries,
  run: (query: string) => Promise<QueryResult>,
): Promise<RivalResult[]> {
  const attempts = new Log(settings.budget, events).nodes.filter(({ parent }) => parent !== undefined);
  // A reply that cannot be read may leave two nodes.
  const written = new Set(attempts.map((node) => node.request ?? node)).size;
  const groups = new Map<string, TreeNode[]>();
  for (const node of attempts) {
    const key = node.check?.voteKey;
    if (key === undefined) continue;
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    if (node.id === best) group.unshift(node);
    else group.push(node);
  }
  const isChosen = ([first]: TreeNode[]): number => Number(first?.id === best);
  const ranked = [...groups.values()].sort((a, b) => isChosen(b) - isChosen(a) || b.length - a.length);
  const rivals: RivalResult[] = [];
  for (const group of ranked.slice(0, MAX_RIVALS)) {
    const { answer: query = '', check } = group[0] ?? {};
    rivals.push({
      query,
      nodes: group.map(({ id }) => id),
      result: await run(query),
      support: { votes: group.length, of: written },
      ...(check?.feedback && { feedback: check.feedback }),
    });
  }
  return rivals;
}
