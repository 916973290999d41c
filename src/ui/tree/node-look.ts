import type { Log, TreeNode } from '../../search/log.ts';

export type Look =
  'solved' | 'wrong' | 'unchecked' | 'rejected' | 'merged' | 'cut' | 'pruned' | 'expanded' | 'open';

/** Each look has a mark and a word, so that none rests on colour. */
export const LOOKS: Record<Look, { mark: string; word: string }> = {
  solved: { mark: '✓', word: 'solved' },
  wrong: { mark: '✗', word: 'wrong' },
  unchecked: { mark: '?', word: 'unchecked' },
  rejected: { mark: '⊘', word: 'rejected' },
  merged: { mark: '=', word: 'merged' },
  cut: { mark: '–', word: 'cut' },
  pruned: { mark: '✂', word: 'pruned' },
  expanded: { mark: '●', word: 'expanded' },
  open: { mark: '○', word: 'open' },
};

export function lookOf(log: Log, node: TreeNode): Look {
  if (node.rejected !== undefined) return 'rejected';
  if (node.duplicateOf !== undefined) return 'merged';
  if (node.check?.status === 'pass') return 'solved';
  if (node.check?.status === 'fail') return 'wrong';
  if (node.children.length > 0) return 'expanded';
  if (node.answer !== undefined) return 'unchecked';
  if (node.pruned) return 'pruned';
  const facedBeam = node.id < (log.beamSeen.get(node.depth) ?? 0);
  return facedBeam && !node.keptBy ? 'cut' : 'open';
}
