import type { Store } from '../state/store.ts';

const MARK = '● ';

/** Shows in the tab's title that work is going on, for those who look at something else meanwhile. */
export function markTitle({ busy, jobs, runs }: Store): void {
  const waitsForUser = jobs.activity.kind === 'asking' || runs.view?.head.status === 'paused';
  const isMarked = document.title.startsWith(MARK);
  if (isMarked === (busy && !waitsForUser)) return;
  document.title = isMarked ? document.title.slice(MARK.length) : MARK + document.title;
}
