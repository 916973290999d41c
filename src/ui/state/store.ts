import { dequal } from 'dequal/lite';
import type { Accesses } from '../../../workers/api/models.ts';
import { messageOf } from '../../errors.ts';
import { type GpuSupport, probeGpu } from '../../models/gpu.ts';
import type { Models } from '../../models/model.ts';
import { mapRoles, type Role } from '../../search/roles.ts';
import { ExperimentKeeper } from '../history/experiment-keeper.ts';
import { holdsRuns } from '../history/run-imports.ts';
import { Links } from '../link/links.ts';
import { currentRoute, goTo, type Page } from '../route.ts';
import { Comparisons } from './comparisons.ts';
import { CustomTasks, isTaskFile } from './custom-tasks.ts';
import { type Draft, withDraft } from './draft.ts';
import { withChange, type Form, loadForm, saveForm, withUsableModels } from './form.ts';
import { RunHistory } from './history.ts';
import { Jobs } from './jobs.ts';
import { accessTo } from './model-form.ts';
import { DeviceModels } from './models.ts';
import { ProblemSets } from './problem-sets.ts';
import { Runs } from './runs.ts';
import { TestSuggestions } from './test-suggestions.ts';
import { Tryouts } from './tryouts.ts';
import { savedVariants } from './variants.ts';

/** The page's one owner of state. It dispatches `change` after each alteration, its parts' included. */
export class Store extends EventTarget {
  form = loadForm();
  /** The form as it was before one click replaced much of it, kept until the next edit for undo. */
  displaced?: { form: Form; by: string };
  page: Page = currentRoute().page;
  readonly keys: Partial<Record<Role, string>> = {};
  /** Unset until the adapter has answered. */
  gpu?: GpuSupport;
  readonly probe = probeGpu();
  /** The chosen task's saved prompts. */
  variants = savedVariants(this.form.task);
  readonly jobs = new Jobs(() => this.changed());
  readonly history: RunHistory = new RunHistory(this);
  readonly links: Links = new Links(this);
  readonly problemSets: ProblemSets = new ProblemSets(this);
  readonly customTasks: CustomTasks = new CustomTasks(this);
  readonly suggestions: TestSuggestions = new TestSuggestions(this);
  readonly tryouts: Tryouts = new Tryouts(this);
  readonly runs: Runs = new Runs(this);
  readonly comparisons: Comparisons = new Comparisons(this);
  readonly experiments: ExperimentKeeper = new ExperimentKeeper(this);
  readonly models: DeviceModels = new DeviceModels(this);

  async start(): Promise<void> {
    this.history.start();
    addEventListener('hashchange', () => {
      this.page = currentRoute().page;
      this.jobs.error = undefined;
      this.changed();
    });
    addEventListener('storage', () => {
      this.variants.refresh();
      this.customTasks.saved.refresh();
      this.changed();
    });
    this.gpu = await this.probe;
    this.form = withUsableModels(this.form, this.gpu);
    this.links.start(this.gpu);
    this.changed();
  }

  get busy(): boolean {
    return this.jobs.busy;
  }

  edit(change: Partial<Form>): void {
    this.put(withChange(this.form, change));
  }

  editDraft(change: Partial<Draft>): void {
    this.edit(withDraft(this.form, change));
  }

  /** An edit that can be undone. After several in a row, undo goes back to what the user typed. */
  replace(form: Form, by: string): void {
    if (dequal(form, this.form)) return;
    const own = this.displaced?.form ?? this.form;
    this.put(form, { form: own, by });
  }

  undoReplace(): void {
    if (this.displaced) this.put(this.displaced.form);
  }

  /** Files that were picked, dropped or pasted: runs, or else one custom task or one set of problems. */
  async takeFile(...files: File[]): Promise<void> {
    const [file] = files;
    if (!file) return;
    const hasRuns = (await Promise.all(files.map(holdsRuns))).includes(true);
    const isTask = !hasRuns && (await isTaskFile(file));
    if (hasRuns || (this.page === 'history' && !isTask)) {
      goTo('history');
      return this.history.imports.take(files);
    }
    // Only the pages with a form can show what came of the file.
    if (this.page !== 'compare' && this.page !== 'speed') goTo('solve');
    if (!isTask) return this.problemSets.load(file);
    const refused = await this.customTasks.import(file).then(
      () => undefined,
      (error: unknown) => ({ file, message: `${file.name} cannot be imported. ${messageOf(error)}` }),
    );
    this.problemSets.update({ refused });
  }

  accessFor(models: Models): Accesses {
    return mapRoles(models, (model, role) => accessTo(model, this.form[role], this.keys[role]));
  }

  changed(): void {
    this.dispatchEvent(new Event('change'));
  }

  private put(form: Form, displaced?: Store['displaced']): void {
    const isOtherTask = form.task !== this.form.task;
    this.form = isOtherTask ? withUsableModels(form, this.gpu) : form;
    if (isOtherTask) this.variants = savedVariants(form.task);
    this.displaced = displaced;
    this.jobs.error = undefined;
    saveForm(this.form);
    this.changed();
  }
}
