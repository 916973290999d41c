import { messageOf } from '../../errors.ts';
import type { ProblemFile } from '../../problems/parse.ts';
import type { RunSettings } from '../../runs/run.ts';
import { findTask } from '../../settings.ts';
import type { Problem, ProblemItem } from '../../tasks/task.ts';
import { goTo } from '../route.ts';
import { textOf } from './files.ts';
import { withDraft } from './form/draft.ts';
import { canonicalProblem, taskOptionsFrom } from './form/form-settings.ts';
import type { Jobs } from './jobs.ts';
import type { Navigation } from './navigation.ts';
import type { RunView } from './run-view.ts';
import type { Setup } from './setup.ts';
import { tracked } from './tracked.ts';

export interface ProblemSet extends ProblemFile {
  name: string;
}

export const pastedFile = (text: string): File => new File([text], 'Pasted text');

export const nameOfProblem = (problem: Problem, index: number): string =>
  (typeof problem === 'string' ? undefined : problem.id) ?? String(index + 1);

/** The loaded problem files, one a task. Their references stay here, out of the form and the runs. */
export class ProblemSets {
  /** The name of the file that is being read. */
  @tracked reading?: string;
  /** The file is kept, to be tried again under another task. */
  @tracked refused?: { file: File; message: string };
  @tracked browsing = false;
  @tracked private byTask: Record<string, ProblemSet | undefined> = {};
  private readonly opened: { task: string; file: string; item: ProblemItem }[] = [];
  private latest?: File;

  constructor(
    private readonly navigation: Navigation,
    private readonly setup: Setup,
    private readonly jobs: Jobs,
  ) {}

  get current(): ProblemSet | undefined {
    return this.byTask[this.setup.form.task];
  }

  /** Reads problems for the chosen task. A file that is refused leaves the loaded one in place. */
  async load(file: File): Promise<void> {
    const { form } = this.setup;
    [this.latest, this.reading, this.refused] = [file, file.name, undefined];
    try {
      const text = await textOf(file);
      const read = await this.jobs.worker.call((api) =>
        api.comparisons.readFile(form.task, text, taskOptionsFrom(form)),
      );
      if (this.latest !== file) return;
      this.byTask = { ...this.byTask, [form.task]: { name: file.name, ...read } };
      this.setup.edit({ comparedFromFile: '', comparedOn: 'set' });
      this.browsing = this.navigation.page !== 'compare' && this.setup.form.task === form.task;
    } catch (error) {
      const message = `${file.name} cannot be read for the task ${findTask(form.task).label}. ${messageOf(error)}`;
      if (this.latest === file) this.refused = { file, message };
    }
    if (this.latest === file) this.reading = undefined;
  }

  remove(): void {
    this.byTask = { ...this.byTask, [this.setup.form.task]: undefined };
  }

  open(item: ProblemItem): void {
    const { setup } = this;
    this.opened.push({ task: setup.form.task, file: this.current?.name ?? '', item });
    setup.replace(withDraft(setup.form, { problem: item.text }), 'The form holds a problem from the file.');
    if (this.navigation.page !== 'compare' || setup.form.comparedOn !== 'one') goTo('solve');
  }

  /** Grades a run that has ended, if its problem is one that was opened from a file and has not been changed. */
  async grade(view: RunView): Promise<void> {
    const { settings, answer } = view.head;
    const source = this.sourceOf(settings);
    if (answer === undefined || source?.item.reference === undefined) return;
    const graded = await this.jobs.worker
      .call((api) => api.problems.grade(settings, source.item, answer))
      .then(
        (grade) => ({ grade }),
        (error: unknown) => ({ fault: messageOf(error) }),
      );
    view.referenceGrade = { file: source.file, ...graded };
  }

  private sourceOf({ task, problem, taskOptions }: RunSettings): ProblemSets['opened'][number] | undefined {
    return this.opened.findLast(
      (source) =>
        source.task === task && canonicalProblem(findTask(task), source.item.text, taskOptions) === problem,
    );
  }
}
