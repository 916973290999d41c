import pLimit from 'p-limit';
import type { FileSummary } from '../../../workers/api/tables.ts';
import { messageOf, quote } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import type { RunSettings } from '../../runs/run.ts';
import { findTask } from '../../settings.ts';
import { splitFields } from '../../tasks/fields.ts';
import { fileLine, filesIn, isFile, type NamedFile } from '../../tasks/tables.ts';
import { goTo } from '../route.ts';
import { fieldsOf } from './form/draft.ts';
import { withFile, withoutFile, withTablePurpose } from './form/table-form.ts';
import type { Jobs } from './jobs.ts';
import type { RunView } from './run-view.ts';
import type { Runs } from './runs.ts';
import type { Setup } from './setup.ts';
import { tracked } from './tracked.ts';

export interface HeldFile extends FileSummary {
  task: string;
  file: File;
}

/** The CSV and SQLite files at hand. They last until the page is closed, and a problem only names them. */
export class TableFiles {
  @tracked held: readonly HeldFile[] = [];
  /** The name of the file that is being read. */
  @tracked reading?: string;
  /** Why some of the last files were refused. */
  @tracked faults: string[] = [];
  /** The imported run whose queries the user has asked to run. */
  @tracked allowed?: RunView;
  private readonly inTurn = pLimit(1);

  constructor(
    private readonly setup: Setup,
    private readonly jobs: Jobs,
    private readonly runs: Runs,
  ) {
    jobs.worker.prepare = async (api) => {
      // One that has changed on disk can no longer be read, and is then asked for like any other that is missing.
      for (const held of this.held)
        await api.tables.loadFile(held.task, held.file).catch(() => this.forget(held));
    };
  }

  get areAskedAbout(): boolean {
    return findTask(this.setup.form.task).tables !== undefined;
  }

  /** The files of the form's problem. */
  get named(): NamedFile[] {
    return this.areAskedAbout ? filesIn(fieldsOf(this.setup.form).files ?? '') : [];
  }

  find(named: NamedFile): HeldFile | undefined {
    return this.held.find((file) => isFile(named, file));
  }

  /** What a run's problem names, and is not at hand. */
  missingFor({ task, problem }: RunSettings): NamedFile[] {
    const { files = '' } = splitFields(findTask(task).fields ?? [], problem);
    return filesIn(files).filter((named) => !this.find(named));
  }

  /** Nothing in an imported run is run until the user asks. */
  canQuery(view: RunView): boolean {
    return (!view.imported || view === this.allowed) && this.missingFor(view.head.settings).length === 0;
  }

  /** Opens the job of asking about tables, with these. */
  async askAbout(files: File[]): Promise<void> {
    const { setup, runs } = this;
    const gpu = await setup.probe;
    runs.putAway();
    setup.edit(withTablePurpose(setup.form, gpu));
    goTo('solve');
    await this.add(files);
  }

  /** Loads files, and names them in the form's problem. */
  add(files: File[]): Promise<void> {
    const { setup } = this;
    const { task } = setup.form;
    return this.load(task, files, (file) => {
      if (setup.form.task === task) setup.replace(withFile(setup.form, file), `${file.name} was added.`);
    });
  }

  /** A file that is refused costs none of the others. */
  load(task: string, files: File[], onLoaded?: (file: HeldFile) => void): Promise<void> {
    return this.inTurn(async () => {
      this.faults = [];
      for (const file of files) {
        this.reading = file.name;
        try {
          const held = await this.hold(task, file);
          onLoaded?.(held);
        } catch (error) {
          // The reader names the file, and the browser does not.
          const [message, name] = [messageOf(error), quote(file.name, 100)];
          this.faults = [...this.faults, message.startsWith('"') ? message : `${name}: ${message}`];
        }
      }
      this.reading = undefined;
    });
  }

  /** The file stays at hand, for Undo and for the runs that were made with it. */
  remove(file: NamedFile): void {
    this.faults = [];
    this.setup.replace(withoutFile(this.setup.form, fileLine(file)), `${file.name} was removed.`);
  }

  private async hold(task: string, file: File): Promise<HeldFile> {
    await this.makeRoom(file);
    const held = { ...(await this.jobs.worker.call((api) => api.tables.loadFile(task, file))), task, file };
    this.held = [...this.held.filter(({ name }) => name !== held.name), held];
    return held;
  }

  /** The limit is on all that the worker holds, so files that the form no longer names give way. */
  private async makeRoom({ size }: File): Promise<void> {
    const inUse = new Set(this.named.map(({ name }) => name));
    for (const spare of this.held.filter(({ name }) => !inUse.has(name))) {
      const total = this.held.reduce((sum, held) => sum + held.size, size);
      if (total <= LIMITS.dataBytes || size > LIMITS.dataBytes) return;
      this.forget(spare);
      await this.jobs.worker.call((api) => api.tables.unloadFile(spare.name));
    }
  }

  private forget(file: HeldFile): void {
    this.held = this.held.filter((other) => other !== file);
  }
}
