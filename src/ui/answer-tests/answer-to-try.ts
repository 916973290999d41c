import { findTask } from '../../settings.ts';
import { attemptToShow } from '../run/ending.ts';
import { canonicalProblem } from '../state/form/form-settings.ts';
import type { RunView } from '../state/run-view.ts';
import { tryoutOf } from '../state/tryouts.ts';

/** The answer of a run at rest, or else the attempt that its result shows. */
export function answerToTry(view: RunView): string | undefined {
  if (view.isLive || !tryoutOf(view)) return undefined;
  const { task, problem, taskOptions } = view.head.settings;
  // An imported run may hold a problem that cannot be read.
  if (canonicalProblem(findTask(task), problem, taskOptions) === undefined) return undefined;
  return view.head.answer ?? attemptToShow(view)?.node.answer;
}
