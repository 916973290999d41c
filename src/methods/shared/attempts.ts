// Writing whole attempts, fresh or refined.
import { check, grade } from '../../search/answers.ts';
import type { Fork, NodeId, WorkOf } from '../../search/events.ts';
import type { OptionsOf } from '../../search/options.ts';
import { request, type Script } from '../../search/script.ts';
import type { TreeReader } from '../../search/tree.ts';
import type { WRITING_OPTIONS } from './options.ts';

export type Writing = OptionsOf<typeof WRITING_OPTIONS>;

/** Enough independent chains to keep a batch full while a long one holds up the rest. Those that a pass makes needless are dropped uncharged. */
export const CHAINS_AT_ONCE = 64;
/** A diagnosis and a plan, short enough that three fit in a small model's prompt. */
const REFLECTION_TOKENS = 96;

export interface Attempt {
  /** Where it ends: an answer, or a step that was rejected. */
  node: NodeId;
  score: number;
  added: NodeId[];
  forks?: Fork[];
}

/** False for a search that starts from a step of the user's. */
export const isAtStart = (tree: TreeReader): boolean => tree.node(tree.root).parent === undefined;

export function finishWork(node: NodeId, { constrained, temperature, maxTokens }: Writing): WorkOf<'finish'> {
  return { kind: 'finish', node, constrained, temperature, maxTokens };
}

/** Refining the root, where nothing is written yet, is generating. */
export function refineWork(tree: TreeReader, node: NodeId, writing: Writing): WorkOf<'finish' | 'refine'> {
  return { ...finishWork(node, writing), kind: node === tree.root ? 'finish' : 'refine' };
}

export function drawWork(node: NodeId, ban: string[], writing: Writing): WorkOf<'propose'> {
  return { ...finishWork(node, writing), kind: 'propose', count: 1, ban };
}

export function reflectWork(node: NodeId, { temperature, maxTokens }: Writing): WorkOf<'reflect'> {
  return { kind: 'reflect', node, temperature, maxTokens: Math.min(maxTokens, REFLECTION_TOKENS) };
}

export function* attempt(tree: TreeReader, work: WorkOf<'finish' | 'refine'>): Script<Attempt> {
  const { added, result } = yield* request(work);
  // Steps that reach the goal count, even if the answer line after them slips.
  for (const step of added) yield* check(tree, step);
  const node = added.at(-1) ?? work.node;
  return { node, score: yield* grade(tree, node), added, forks: result.forks };
}
