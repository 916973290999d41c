// How a run ended, in words that claim no more than its check showed.
import type { StopReason } from '../../search/events.ts';
import type { TreeNode } from '../../search/log.ts';
import type { RunView } from '../state/run-view.ts';

const STOP_WORDS: Partial<Record<StopReason, string>> = {
  budget: 'The budget ran out before a right answer turned up.',
  finished: 'The method ended without a right answer. That does not prove that there is none.',
  'no-progress': 'The model kept repeating itself or writing steps that were rejected.',
  'node-limit': 'The tree reached its size limit.',
  cancelled: 'You stopped the search. Its tree is kept.',
  interrupted: 'This search was saved part-way: its page was closed, or is another tab.',
};

export const bestNode = ({ head: { best }, log }: RunView): TreeNode | undefined =>
  best === undefined ? undefined : log.node(best);

export function explanation(view: RunView, claim = 'It passed the task’s check.'): string {
  const { status, stopReason } = view.head;
  if (status === 'verified') return claim;
  if (status === 'unverified')
    return `No check could confirm this answer. ${bestNode(view)?.check?.feedback ?? ''}`;
  if (status === 'paused') return 'Step makes one request of the model.';
  return (stopReason && STOP_WORDS[stopReason]) ?? '';
}

/** Of many answers that failed alike, none is "the" attempt. One that got part of the way is worth having. */
export function attemptToShow(view: RunView): { title: string; text: string; fault: string } | undefined {
  const node = view.head.answer === undefined ? bestNode(view) : undefined;
  const fault = node?.check?.feedback ?? node?.rejected;
  if (!node || fault === undefined) return undefined;
  const triedMany = view.log.nodes.filter(({ check }) => check).length > 1;
  if (triedMany && !node.check?.score) return undefined;
  return { title: triedMany ? 'The closest attempt' : 'Its attempt', text: node.answer ?? node.text, fault };
}
