// How Solve offers a task to someone who brings a job. The page finds a task's `purpose.ts` by the folder's name. It
// is apart from `view.ts`, which the first screen loads.

export interface Purpose {
  /** What the user wants done, such as "Write a pattern". */
  name: string;
  /** One sentence on what checks the answer. */
  check: string;
  /** Whether code opens a function in the task's language, so that one typed under another task can move here. */
  hasFunction?: (code: string) => boolean;
}
