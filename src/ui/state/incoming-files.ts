import { messageOf } from '../../errors.ts';
import { goTo } from '../route.ts';
import { type CustomTasks, isTaskFile } from './custom-tasks.ts';
import type { RunHistory } from './history/run-history.ts';
import { holdsRuns } from './history/run-imports.ts';
import type { Navigation } from './navigation.ts';
import type { ProblemSets } from './problem-sets.ts';
import type { TableFiles } from './table-files.ts';

/** A workbook is among them so that it is refused with the right advice. */
const TABLE = /\.(?:[ct]sv|xlsx?|ods)$/i;
const DATABASE = /\.(?:sqlite|db)3?$/i;
const JSON_FILE = /\.(?:nd)?jsonl?$/i;

export const mayBeTable = ({ name }: File): boolean => TABLE.test(name) || DATABASE.test(name);

/** Hands files that were picked, dropped or pasted to the part that can read them. */
export class IncomingFiles {
  constructor(
    private readonly navigation: Navigation,
    private readonly history: RunHistory,
    private readonly customTasks: CustomTasks,
    private readonly problemSets: ProblemSets,
    private readonly tables: TableFiles,
  ) {}

  /** Files that came through no button. A CSV file may be a table or a set of problems, and the place tells which. */
  async takeDropped(files: File[], isOnJobList: boolean): Promise<void> {
    const { page } = this.navigation;
    const isTable = async (file: File): Promise<boolean> => {
      if (DATABASE.test(file.name)) return true;
      if (page !== 'solve' || JSON_FILE.test(file.name)) return false;
      if (isOnJobList) return mayBeTable(file);
      return this.tables.areAskedAbout && !(await holdsRuns(file)) && !(await isTaskFile(file));
    };
    if (!(await Promise.all(files.map(isTable))).includes(true)) return this.take(...files);
    const isOnForm =
      ['solve', 'compare', 'speed'].includes(page) && !isOnJobList && this.tables.areAskedAbout;
    return isOnForm ? this.tables.add(files) : this.tables.askAbout(files);
  }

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
