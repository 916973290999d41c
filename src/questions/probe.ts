// Runs a search's answers on further inputs, to see where they part.
import type { Probe } from '../search/events.ts';
import type { Log, TreeNode } from '../search/log.ts';
import type { World } from '../search/world.ts';
import type { CheckContext } from '../tasks/check-context.ts';
import { type FurtherInput, keyOf, type Prober, type Results, TOO_SLOW } from '../tasks/prober.ts';
import { doubtOf } from './doubts.ts';
import { type Column, rankQuestions } from './ranking.ts';

const MAX_RIVALS = 100;
const MAX_NEAR_MISSES = 6;

export interface Probing {
  prober: Prober;
  /** As first given. The inputs derive from it, so that they stay the same from one question to the next. */
  problem: string;
  context: CheckContext;
  /** The results of earlier probes of the same run, so that a reply does not run every answer again. */
  known?: Map<string, Results>;
}

type Answer = Pick<TreeNode, 'id' | 'answer' | 'check'>;

/** The nodes that hold one text. A repeat is a further vote for it, and need not be run again. */
interface Entry {
  text: string;
  nodes: Answer[];
}

interface Ran extends Entry {
  results: Results;
}

/** A column that has yet to be weighed. `at` is its place among the inputs. */
type Compared = Omit<Column, 'doubt'> & { at: number };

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

/** Nothing unless every rival has a result on the input, and one of them finished. */
function columnAt(
  input: FurtherInput,
  at: number,
  rivals: readonly Ran[],
  prober: Prober,
): Compared | undefined {
  const outputs = new Map<string, Column['outputs'][number]>();
  for (const [index, { results, nodes }] of rivals.entries()) {
    const text = results[at];
    if (text === undefined) return undefined;
    const key = keyOf(prober, text);
    const output = outputs.get(key) ?? { text, from: [], votes: 0 };
    output.from.push(index);
    output.votes += nodes.length;
    outputs.set(key, output);
  }
  if ([...outputs.keys()].every((key) => key === TOO_SLOW)) return undefined;
  return { input, at, outputs: [...outputs.values()].sort((a, b) => b.votes - a.votes) };
}

/** The largest group comes first. Of equal ones, it is the one that the rest agree with most often. */
function groupsOf(rivals: readonly Entry[], columns: readonly Compared[]): number[][] {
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
  { prober, problem, context, known = new Map(), world }: Probing & { world: World },
  answers: readonly Answer[],
  log: Log,
): Promise<Omit<Probe, 'tests'>> {
  // In a repair, the smallest change comes first in its group.
  const changeTo = world.original?.changeTo ?? (() => 0);
  const entered = entriesOf(rivalsAmong(answers))
    .sort((a, b) => changeTo(a.text) - changeTo(b.text))
    .slice(0, MAX_RIVALS);
  const nearMisses = entriesOf(answers.filter(({ check }) => check?.status === 'fail' && check.score))
    .sort((a, b) => scoreOf(b) - scoreOf(a))
    .slice(0, MAX_NEAR_MISSES);
  const textsOf = (entries: Entry[]): string[] => entries.map(({ text }) => text);
  const all = await prober.furtherInputs(problem, {
    rivals: textsOf(entered),
    nearMisses: textsOf(nearMisses),
    written: log.writtenInputs ?? [],
  });
  const texts = all.map(({ text }) => text);
  async function run(answer: string): Promise<Results> {
    const key = JSON.stringify([answer, texts]);
    const results = known.get(key) ?? (await prober.runAll(problem, answer, texts, context));
    known.set(key, results);
    return results;
  }

  const ran = await Promise.all(entered.map(async (entry) => ({ ...entry, results: await run(entry.text) })));
  // An answer that gave no result at all neither agrees nor differs.
  const usable = ran.filter(({ results }) => results.some((result) => result !== undefined));
  const asked = new Set(log.questions.map(({ input }) => input));
  const compared = all.flatMap((input, at) =>
    asked.has(input.text) ? [] : (columnAt(input, at, usable, prober) ?? []),
  );
  const groups = groupsOf(usable.length > 0 ? usable : entered.slice(0, 1), compared);
  const leader = usable.find(({ nodes }) => nodes[0]?.id === groups[0]?.[0]);
  const doubt = await doubtOf({
    prober,
    run,
    results: leader?.results ?? [],
    findVariants: () => leader && prober.variants?.(world.problem, leader.text, context),
    nearMisses: nearMisses.map((entry) => ({ text: entry.text, weight: scoreOf(entry) ** 2 })),
  });
  const columns = compared.map((column) => ({
    ...column,
    doubt: doubt(column.at, column.outputs.length > 1),
  }));
  const earlier = log.questions.map(({ input, outputs: [output] }) => ({
    kind: all.find(({ text }) => text === input)?.kind,
    output,
  }));
  return {
    inputs: columns.length,
    groups,
    questions: rankQuestions(columns, earlier),
  };
}
