// Runs a search's answers on further inputs, to see where they part.
import type { Probe } from '../search/events.ts';
import type { Log, TreeNode } from '../search/log.ts';
import type { CheckContext } from '../tasks/check-context.ts';
import { TOO_SLOW, type Tryout } from '../tasks/tryout.ts';
import { type Column, rankQuestions } from './ranking.ts';

const MAX_RIVALS = 16;
const MAX_NEAR_MISSES = 6;

export interface Probing {
  tryout: Tryout;
  /** As first given. The inputs derive from it, so that they stay the same from one question to the next. */
  problem: string;
  context: CheckContext;
}

type Answer = Pick<TreeNode, 'id' | 'answer' | 'check'>;

/** The nodes that hold one text. A repeat is a further vote for it, and need not be run again. */
interface Entry {
  text: string;
  nodes: Answer[];
}

/** Every finished answer, apart from those that the user pruned. */
export function answersIn(log: Log): TreeNode[] {
  const isPruned = (id: number): boolean => log.steered && log.path(id).some((node) => node.prunedByUser);
  // A later repeat of a pruned answer is merged into it.
  return log.nodes.filter(
    ({ id, answer, duplicateOf = id }) => answer !== undefined && !isPruned(id) && !isPruned(duplicateOf),
  );
}

function entriesOf(answers: readonly Answer[]): Entry[] {
  const entries = new Map<string, Entry>();
  for (const node of answers) {
    const text = node.answer ?? '';
    entries.set(text, entries.get(text) ?? { text, nodes: [] });
    entries.get(text)?.nodes.push(node);
  }
  return [...entries.values()];
}

/** Those that passed. Where none did, those that no test could judge. */
export function rivalsAmong(answers: readonly Answer[]): Answer[] {
  const passed = answers.filter(({ check }) => check?.status === 'pass');
  return passed.length > 0
    ? passed.filter(({ check }) => !check?.provisional)
    : answers.filter(({ check }) => check?.status === 'unknown');
}

const scoreOf = ({ nodes }: Entry): number => nodes[0]?.check?.score ?? 0;

/** The largest group comes first. Of equal ones, it is the one that the rest agree with most often. */
function groupsOf(rivals: readonly Entry[], columns: readonly Column[]): number[][] {
  const groups = new Map<string, { nodes: number[]; agreement: number }>();
  for (const [index, { nodes }] of rivals.entries()) {
    const own = columns.map(({ outputs }) => outputs.find(({ from }) => from.includes(index)));
    const behaviour = JSON.stringify(own.map((output) => output?.text));
    const agreement = own.reduce((sum, output) => sum + (output?.votes ?? 0), 0);
    const group = groups.get(behaviour) ?? { nodes: [], agreement };
    group.nodes.push(...nodes.map(({ id }) => id));
    groups.set(behaviour, group);
  }
  return [...groups.values()]
    .sort((a, b) => b.nodes.length - a.nodes.length || b.agreement - a.agreement)
    .map(({ nodes }) => nodes);
}

/** `answers` must be checked. Inputs that the log has asked about are left out. */
export async function probe(
  { tryout, problem, context }: Probing,
  answers: readonly Answer[],
  log: Log,
): Promise<Omit<Probe, 'tests'>> {
  const entered = entriesOf(rivalsAmong(answers)).slice(0, MAX_RIVALS);
  const nearMisses = entriesOf(answers.filter(({ check }) => check?.status === 'fail' && check.score))
    .sort((a, b) => scoreOf(b) - scoreOf(a))
    .slice(0, MAX_NEAR_MISSES);
  const textsOf = (entries: Entry[]): string[] => entries.map(({ text }) => text);
  const all = await tryout.furtherInputs(problem, {
    rivals: textsOf(entered),
    nearMisses: textsOf(nearMisses),
    written: log.writtenInputs ?? [],
  });
  const asked = new Set(log.questions.map(({ input }) => input));
  const inputs = all.filter(({ text }) => !asked.has(text));
  const texts = inputs.map(({ text }) => text);
  const run = (entries: Entry[]): Promise<(Entry & { results: (string | undefined)[] })[]> =>
    Promise.all(
      entries.map(async (entry) => ({
        ...entry,
        results: await tryout.runAll(problem, entry.text, texts, context),
      })),
    );

  const [ran, missed] = [await run(entered), await run(nearMisses)];
  // An answer that gave no result at all neither agrees nor differs.
  const usable = ran.filter(({ results }) => results.some((result) => result !== undefined));
  const keyOf = (result: string): string => tryout.resultKey?.(result) ?? result;
  const columns = inputs.flatMap((input, at): Column[] => {
    const outputs = new Map<string, Column['outputs'][number]>();
    for (const [index, { results, nodes }] of usable.entries()) {
      const text = results[at];
      if (text === undefined) return [];
      const { from = [], votes = 0, ...first } = outputs.get(keyOf(text)) ?? {};
      outputs.set(keyOf(text), { text, ...first, from: [...from, index], votes: votes + nodes.length });
    }
    if ([...outputs.keys()].every((key) => key === TOO_SLOW)) return [];
    const doubters = missed.filter(({ results }) => !outputs.has(keyOf(results[at] ?? '')));
    const weigh = (entries: Entry[]): number => entries.reduce((sum, each) => sum + scoreOf(each) ** 2, 0);
    const doubt = weigh(doubters) / (1 + weigh(missed));
    return [{ input, doubt, outputs: [...outputs.values()].sort((a, b) => b.votes - a.votes) }];
  });
  const earlier = log.questions.map(({ input, outputs: [output] }) => ({
    kind: all.find(({ text }) => text === input)?.kind,
    output,
  }));
  return {
    inputs: columns.length,
    groups: groupsOf(usable.length > 0 ? usable : entered.slice(0, 1), columns),
    questions: rankQuestions(columns, earlier),
  };
}
