import { messageOf } from '../../errors.ts';
import { goTo } from '../route.ts';
import { type CustomTasks, isTaskFile } from './custom-tasks.ts';
import type { RunHistory } from './history/run-history.ts';
import { holdsRuns } from './history/run-imports.ts';
import type { Navigation } from './navigation.ts';
import type { ProblemSets } from './problem-sets.ts';

/** Hands files that were picked, dropped or pasted to the part that can read them. */
export class IncomingFiles {
  constructor(
    private readonly navigation: Navigation,
    private readonly history: RunHistory,
    private readonly customTasks: CustomTasks,
    private readonly problemSets: ProblemSets,
  ) {}

  /** Runs, or else one custom task or one set of problems. */
  async take(...files: File[]): Promise<void> {
    const [file] = files;
    if (!file) return;
    const hasRuns = (await Promise.all(files.map(holdsRuns))).includes(true);
    const isTask = !hasRuns && (await isTaskFile(file));
    const { page } = this.navigation;
    if (hasRuns || (page === 'history' && !isTask)) {
      goTo('history');
      return this.history.imports.take(files);
    }
    // Only the pages with a form can show what came of the file.
    if (page !== 'compare' && page !== 'speed') goTo('solve');
    if (!isTask) return this.problemSets.load(file);
    this.problemSets.refused = await this.customTasks.import(file).then(
      () => undefined,
      (error: unknown) => ({ file, message: `${file.name} cannot be imported. ${messageOf(error)}` }),
    );
  }
}
