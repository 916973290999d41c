import { dequal } from 'dequal/lite';
import {
  type Accesses,
  type CompareJob,
  type Job,
  type Models,
  type Role,
  settingsOf,
  type Update,
} from '../../../workers/search-api.ts';
import type { Comparison } from '../../compare/compare.ts';
import { InputError, messageOf } from '../../errors.ts';
import { type GpuSupport, probeGpu } from '../../models/webllm/gpu.ts';
import type { SpeedResult } from '../../models/webllm/speed.ts';
import type { RunSummary } from '../../runs/store.ts';
import type { NodeId } from '../../search/events.ts';
import { comparisonFrom } from './compare-form.ts';
import { CustomTasks, isTaskFile } from './custom-tasks.ts';
import { type Draft, withDraft } from './draft.ts';
import { formFor, settingsFrom, validSettings } from './form-settings.ts';
import { type Form, loadForm, saveForm, withUsableModels } from './form.ts';
import { RunHistory } from './history.ts';
import { Jobs } from './jobs.ts';
import { accessTo } from './model-form.ts';
import { ProblemSets } from './problem-sets.ts';
import { RunView } from './run-view.ts';
import { TestSuggestions } from './test-suggestions.ts';
import { variantShelf } from './variants.ts';

const SAVE_EVERY_MS = 2000;

export type Mode = 'solve' | 'compare' | 'speed';

/** The page's one owner of state. It dispatches `change` after each alteration, its parts' included. */
export class Store extends EventTarget {
  form = loadForm();
  /** The form as it was before one click replaced much of it, kept until the next edit for undo. */
  displaced?: { form: Form; by: string };
  mode: Mode = 'solve';
  readonly keys: Partial<Record<Role, string>> = {};
  /** Unset until the adapter has answered. */
  gpu?: GpuSupport;
  readonly probe = probeGpu();
  view?: RunView;
  comparison?: { job: CompareJob; result: Comparison };
  speed?: SpeedResult;
  /** The chosen task's saved prompts. */
  variants = variantShelf(this.form.task);
  readonly jobs = new Jobs(() => this.changed());
  readonly history = new RunHistory(() => this.changed());
  readonly problemSets: ProblemSets = new ProblemSets(this);
  readonly customTasks: CustomTasks = new CustomTasks(this);
  readonly suggestions: TestSuggestions = new TestSuggestions(this);
  private savedAt = 0;

  async start(): Promise<void> {
    void this.history.refresh();
    addEventListener('storage', () => {
      this.variants.refresh();
      this.customTasks.shelf.refresh();
      this.changed();
    });
    this.gpu = await this.probe;
    this.form = withUsableModels(this.form, this.gpu);
    this.changed();
  }

  get busy(): boolean {
    return this.jobs.busy;
  }

  edit(change: Partial<Form>): void {
    this.put({ ...this.form, ...change });
  }

  editDraft(change: Partial<Draft>): void {
    this.edit(withDraft(this.form, change));
  }

  /** An edit that can be undone. After several in a row, undo goes back to what the user typed. */
  replace(form: Form, by: string): void {
    if (dequal(form, this.form)) return;
    const own = this.displaced?.form ?? this.form;
    this.put(form);
    this.displaced = { form: own, by };
  }

  undoReplace(): void {
    if (this.displaced) this.put(this.displaced.form);
  }

  show(mode: Mode): void {
    this.mode = mode;
    this.jobs.error = undefined;
    this.changed();
  }

  select(node: NodeId): void {
    this.view?.select(node);
    this.changed();
  }

  /** A file that was picked, dropped or pasted: a custom task, or else problems for the chosen task. */
  async takeFile(file: File): Promise<void> {
    if (!(await isTaskFile(file))) return this.problemSets.load(file);
    const refused = await this.customTasks.import(file).then(
      () => undefined,
      (error: unknown) => ({ file, message: `${file.name} cannot be imported. ${messageOf(error)}` }),
    );
    this.problemSets.update({ refused });
  }

  /** Shows the saved run with the form's settings, if there is one, and otherwise searches. */
  solve({ paused = false } = {}): Promise<void> {
    return this.jobs.occupy(async () => {
      const settings = settingsFrom(this.form, await this.probe);
      const saved = paused ? undefined : await this.history.findSame(settings);
      await (saved ? this.showSaved(saved) : this.perform({ settings, paused }, RunView.empty(settings)));
    });
  }

  compare(): Promise<void> {
    const { jobs } = this;
    return jobs.occupy(async () => {
      const material = { variants: this.variants.items, file: this.problemSets.current?.items };
      const job = comparisonFrom(this.form, await this.probe, material);
      if (!(await jobs.mayLoad(job))) return;
      this.comparison = {
        job,
        result: await jobs.worker.compare(job, this.accessFor(job), jobs.showProgress),
      };
    });
  }

  measureSpeed(): Promise<void> {
    const { jobs } = this;
    return jobs.occupy(async () => {
      const settings = settingsFrom(this.form, await this.probe);
      const { model } = settings;
      if (model.kind !== 'webllm')
        throw new InputError('Speed is measured for a model that runs on your GPU. Pick one.');
      if (settings.evaluator)
        throw new InputError('Speed is measured for one model. Set the evaluator to the model itself.');
      if (!(await jobs.mayLoad({ model }))) return;
      this.speed = (await jobs.worker.measureSpeed(settings, jobs.showProgress)) ?? this.speed;
    });
  }

  runAfresh({ head: { settings } }: RunView): Promise<void> {
    return this.jobs.occupy(() => this.perform({ settings }, RunView.empty(settings)));
  }

  /** A bad file in the cache would otherwise fail every later load. */
  downloadAgain({ head: { settings } }: RunView): Promise<void> {
    return this.jobs.occupy(async () => {
      await this.jobs.clearCaches(settings);
      await this.perform({ settings }, RunView.empty(settings));
    });
  }

  /**
   * Goes on with a stopped run; one that ran out gets its budget again. It is saved beside the
   * original, which another tab may still be writing.
   */
  carryOn({ run }: RunView): Promise<void> {
    const addBudget = run.stopReason === 'budget' ? run.settings.budget : undefined;
    return this.jobs.occupy(() => this.perform({ earlier: run, addBudget }, new RunView(run)));
  }

  open(summary: RunSummary): Promise<void> {
    return this.jobs.occupy(async () => {
      const saved = await this.history.open(summary);
      if (!saved) return;
      this.mode = 'solve';
      const { settings } = saved.head;
      if (!dequal(validSettings(this.form, await this.probe), settings))
        this.replace(formFor(this.form, settings), 'The form holds this run’s set-up.');
      await this.showSaved(saved);
    });
  }

  accessFor({ model, evaluator }: Models): Accesses {
    const { form, keys } = this;
    return {
      model: accessTo(model, form.model, keys.model),
      evaluator: accessTo(evaluator, form.evaluator, keys.evaluator),
    };
  }

  changed(): void {
    this.dispatchEvent(new Event('change'));
  }

  private put(form: Form): void {
    const isOtherTask = form.task !== this.form.task;
    this.form = isOtherTask ? withUsableModels(form, this.gpu) : form;
    if (isOtherTask) this.variants = variantShelf(form.task);
    this.displaced = undefined;
    this.jobs.error = undefined;
    saveForm(this.form);
    this.changed();
  }

  private async showSaved(view: RunView): Promise<void> {
    this.view = view;
    await this.problemSets.grade(view);
  }

  private async perform(job: Job, view: RunView): Promise<void> {
    const models = settingsOf(job);
    if (!(await this.jobs.mayLoad(models))) return;
    try {
      await this.jobs.worker.run(job, this.accessFor(models), (update) => this.receive(view, update));
    } catch (error) {
      // The worker is gone, but the tree so far is not.
      const ending = { status: 'failed', stopReason: 'error', error: messageOf(error) } as const;
      if (this.view !== view) throw error;
      view.advance({ ...view.head, ...ending }, [{ type: 'end', ending }]);
    }
    await this.save(view);
    await this.problemSets.grade(view);
  }

  private receive(view: RunView, update: Update): void {
    if (update.type !== 'run') return this.jobs.showProgress(update);
    view.advance(update.head, update.events);
    this.view = view;
    this.jobs.become({ kind: 'searching' });
    const due = update.head.status === 'paused' || Date.now() - this.savedAt > SAVE_EVERY_MS;
    if (due && !update.final) void this.save(view);
  }

  private async save(view: RunView): Promise<void> {
    if (view.log.replies.size === 0) return;
    this.savedAt = Date.now();
    await this.history.save(view);
  }
}
