// Taking up a run to steer it, and saying what came of an action.
import type { NodeId, Steering } from '../../search/events.ts';
import type { RunView } from '../state/run-view.ts';
import type { Store } from '../state/store.ts';
import { several } from '../words.ts';

export function canTakeUp({ head: { status, stopReason }, recorded, log }: RunView): boolean {
  if (recorded || status === 'verified' || stopReason === 'node-limit') return false;
  return status !== 'failed' || log.replies.size > 0;
}

/** The run goes on in a view of its own, which is given the same selection. */
export function takeUp(store: Store, view: RunView): void {
  if (store.busy) return;
  const node = view.selected;
  const waiting = new AbortController();
  const keepSelection = (): void => {
    if (store.runs.view === view) return;
    waiting.abort();
    store.runs.view?.select(node);
  };
  store.addEventListener('change', keepSelection, { signal: waiting.signal });
  void store.runs.carryOn(view, { paused: true }).finally(() => waiting.abort());
}

export function outcomeOf({ log }: RunView, action: Steering['action'], added: NodeId[]): string {
  if (action === 'prune') return 'Pruned. The search will not come back here.';
  const fresh = added
    .flatMap((id) => log.nodes[id] ?? [])
    .filter(({ rejected, duplicateOf }) => rejected === undefined && duplicateOf === undefined);
  const [first] = fresh;
  if (!first) return action === 'expand' ? 'The model gave nothing new.' : '';
  const areAnswers = fresh.every(({ answer }) => answer !== undefined);
  const what =
    action === 'type'
      ? 'Added.'
      : `The model added ${several(fresh.length, areAnswers ? 'answer' : 'step')}.`;
  if (!areAnswers) return `${what} The search will go on from ${fresh.length > 1 ? 'them' : 'it'}.`;
  if (!fresh.every(({ check }) => check?.status === 'fail')) return what;
  return `${what} ${fresh.length > 1 ? 'They fail' : 'It fails'} the check.`;
}
