import { messageOf } from '../../errors.ts';
import type { ProblemFile } from '../../problems/parse.ts';
import type { RunSettings } from '../../runs/run.ts';
import { findTask } from '../../settings.ts';
import type { Grade, Problem, ProblemItem } from '../../tasks/task.ts';
import { textOf } from '../files.ts';
import { goTo } from '../route.ts';
import { withDraft } from './draft.ts';
import { spelling, taskOptionsFrom } from './form-settings.ts';
import type { RunView } from './run-view.ts';
import type { Store } from './store.ts';

export interface ProblemSet extends ProblemFile {
  name: string;
}

export type Agreement = { file: string } & ({ grade: Grade } | { fault: string });

export const pastedFile = (text: string): File => new File([text], 'Pasted text');

export const nameOfProblem = (problem: Problem, index: number): string =>
  (typeof problem === 'string' ? undefined : problem.id) ?? String(index + 1);

/** The loaded problem files, one a task. Their references stay here, out of the form and the runs. */
export class ProblemSets {
  /** The name of the file that is being read. */
  reading?: string;
  /** The file is kept, to be tried again under another task. */
  refused?: { file: File; message: string };
  browsing = false;
  private readonly byTask = new Map<string, ProblemSet>();
  private readonly opened: { task: string; file: string; item: ProblemItem }[] = [];
  private readonly agreements = new WeakMap<RunView, Agreement>();
  private latest?: File;

  constructor(private readonly store: Store) {}

  get current(): ProblemSet | undefined {
    return this.byTask.get(this.store.form.task);
  }

  /** Reads problems for the chosen task. A file that is refused leaves the loaded one in place. */
  async load(file: File): Promise<void> {
    const { form, jobs } = this.store;
    this.latest = file;
    this.update({ reading: file.name, refused: undefined });
    try {
      const text = await textOf(file);
      const read = await jobs.worker.call((api) =>
        api.comparisons.readFile(form.task, text, taskOptionsFrom(form)),
      );
      if (this.latest !== file) return;
      this.byTask.set(form.task, { name: file.name, ...read });
      this.store.edit({ comparedFromFile: '', comparedOn: 'set' });
      const stillWanted = this.store.page !== 'compare' && this.store.form.task === form.task;
      this.update({ reading: undefined, browsing: stillWanted });
    } catch (error) {
      const message = `${file.name} cannot be read for the task ${findTask(form.task).label}. ${messageOf(error)}`;
      if (this.latest === file) this.update({ reading: undefined, refused: { file, message } });
    }
  }

  update(change: Partial<Pick<ProblemSets, 'reading' | 'refused' | 'browsing'>>): void {
    Object.assign(this, change);
    this.store.changed();
  }

  remove(): void {
    this.byTask.delete(this.store.form.task);
    this.store.changed();
  }

  open(item: ProblemItem): void {
    const { store } = this;
    this.opened.push({ task: store.form.task, file: this.current?.name ?? '', item });
    store.replace(withDraft(store.form, { problem: item.text }), 'The form holds a problem from the file.');
    if (store.page !== 'compare' || store.form.comparedOn !== 'one') goTo('solve');
  }

  agreementOf(view: RunView): Agreement | undefined {
    return this.agreements.get(view);
  }

  /** Grades a run that has ended, if its problem is one that was opened from a file and has not been changed. */
  async grade(view: RunView): Promise<void> {
    const { settings, answer } = view.head;
    const source = this.sourceOf(settings);
    if (answer === undefined || source?.item.reference === undefined) return;
    const outcome = await this.store.jobs.worker
      .call((api) => api.problems.grade(settings, source.item, answer))
      .then(
        (grade) => ({ grade }),
        (error: unknown) => ({ fault: messageOf(error) }),
      );
    this.agreements.set(view, { file: source.file, ...outcome });
  }

  private sourceOf({ task, problem, taskOptions }: RunSettings): ProblemSets['opened'][number] | undefined {
    return this.opened.findLast(
      (source) => source.task === task && spelling(findTask(task), source.item.text, taskOptions) === problem,
    );
  }
}
