// How the page shows a task. A task that needs more than the defaults has a `view.ts` in its folder, which the
// page finds by the folder's name. It is apart from the task, so that the library needs no editor and the first
// screen no task.
import type { Extension } from '@codemirror/state';

export interface TaskView {
  /** By default, a short answer is the headline of its result. These two always get a block of their own. */
  answer?: 'program' | 'prose';
  /** What follows the count of an answer's votes. By default, "chains" and "gave this answer". */
  support?: [voters: string, gave: string];
  /** Loads the CodeMirror language of its code fields. By default, JavaScript. */
  language?: () => Promise<Extension>;
}
