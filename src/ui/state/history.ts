import { InputError } from '../../errors.ts';
import type { ModelDescription, Models } from '../../models/model.ts';
import type { RunSettings } from '../../runs/run.ts';
import { RunStore, startsWith, type StoredRun } from '../../runs/store.ts';
import { atRest, isUnfinished, type RunSummary } from '../../runs/summary.ts';
import { modelsIn } from '../../search/roles.ts';
import { Autosave } from '../history/autosave.ts';
import { checkChosen } from '../history/outside-sources.ts';
import { RunImports } from '../history/run-imports.ts';
import { exportArchive, exportRunFile } from '../history/run-files.ts';
import { RunList } from '../history/run-list.ts';
import { canLock, joinTabs, lockEntry } from '../history/tabs.ts';
import { askToPersist, storageFault } from '../history/storage.ts';
import { currentRoute } from '../route.ts';
import { RunView } from './run-view.ts';
import type { Store } from './store.ts';

const RECENT_RUNS = 5;

/** Past runs. A storage fault becomes a message, and never stops a search. */
export class RunHistory {
  readonly saved = new RunStore();
  readonly recent = new RunList(this.saved, () => this.store.changed(), RECENT_RUNS);
  /** The History page's list, while that page shows. */
  browsed?: RunList;
  readonly imports = new RunImports(
    this.saved,
    () => this.store.changed(),
    () => this.announce(),
  );
  /** Why the last thing asked of the history could not be done. */
  fault?: string;
  /** Runs whose latest save failed, and why. They stay here, to be exported or saved again. */
  readonly unsaved = new Map<RunView, string>();
  /** What was deleted since the page loaded, latest last. It is held in memory, so that its room is free at once. */
  readonly deleted: StoredRun[] = [];
  /** The id of the run that this tab is writing, until the lists show that it has ended. */
  writingId?: string;
  /** A continuation that got an entry of its own, because another tab has the run or has added to it. */
  copy?: RunView;
  private live?: Autosave;
  private hasAskedToPersist = false;
  private undoing: Promise<unknown> = Promise.resolve();
  private tellOtherTabs?: () => void;
  /** The models that imported runs name. A set-up copied from such a run still holds these very objects. */
  private readonly importedModels = new WeakSet<ModelDescription>();

  constructor(private readonly store: Store) {}

  start(): void {
    this.tellOtherTabs = joinTabs(() => void this.refresh());
    // A job can end before its first event, and so without a call of `save`.
    this.store.addEventListener('change', () => !this.store.busy && void this.closeLive());
    document.addEventListener('visibilitychange', () => void this.live?.flush());
    addEventListener('beforeunload', (event) => {
      if (this.unsaved.size > 0 || this.store.experiments.unsaved.length > 0) event.preventDefault();
    });
    void this.refresh();
  }

  /** The latest run, if its page closed on it. */
  get interrupted(): RunSummary | undefined {
    const [latest] = this.recent.runs ?? [];
    return latest && isUnfinished(latest) && !this.recent.live.has(latest.id) ? latest : undefined;
  }

  /** Called as a run goes on. */
  keep(view: RunView): void {
    const autosave = this.autosaveFor(view);
    if (view.head.status === 'paused') void autosave.now();
    else autosave.soon();
  }

  /** Called when a run has ended. */
  async save(view: RunView): Promise<void> {
    if (this.live?.view !== view) return void (await this.write(view));
    await this.live.now();
    await this.closeLive();
  }

  /** The view to go on in. It keeps the run's entry, unless another tab holds that or has added to it. */
  async continuationOf(view: RunView): Promise<RunView> {
    const { id, run, imported } = view;
    this.checkSources(run.settings);
    const inPlace = new RunView(run, { id, imported });
    if (!canLock() || view.recorded) return new RunView(run, { imported });
    const isOurs = await this.autosaveFor(inPlace).hasLock();
    if (isOurs && (await this.saved.isExtendedBy(id, run).catch(() => true))) return inPlace;
    await this.closeLive();
    return (this.copy = new RunView(run, { imported }));
  }

  /** Opens a run that was cut short, and goes on with it. */
  async carryOn(summary: RunSummary): Promise<void> {
    const { runs, page } = this.store;
    const before = runs.view;
    await runs.open(() => this.open(summary));
    const { view } = runs;
    if (view === before || view?.id !== summary.id) return;
    // A change of page clears the message of a job that was refused, so that must come first.
    if (page === this.store.page && page !== currentRoute().page)
      await new Promise((resolve) => addEventListener('hashchange', resolve, { once: true }));
    await runs.carryOn(view);
  }

  /** Tries again to save the runs that could not be saved. */
  async saveAgain(): Promise<void> {
    for (const view of [...this.unsaved.keys()]) {
      if (view === this.live?.view) {
        await this.live.now();
        continue;
      }
      const release = await lockEntry(view.id);
      const fits = release && (await this.saved.isExtendedBy(view.id, view.run).catch(() => true));
      this.unsaved.delete(view);
      await this.write(fits ? view : new RunView(view.run, { imported: view.imported })).finally(release);
    }
  }

  /** Throws an `InputError` if these models come from an imported run and would contact an address that the user has not chosen. */
  checkSources(models: Models): void {
    for (const one of modelsIn(models)) if (this.importedModels.has(one)) checkChosen(one, this.store.form);
  }

  open({ id }: RunSummary): Promise<RunView | undefined> {
    return this.attempt('That run cannot be opened.', async () => this.viewOf(await this.load(id)));
  }

  async findSame(settings: RunSettings): Promise<RunView | undefined> {
    // Without storage there is simply a new search, whose save then reports the fault.
    const alike = await this.saved.withSettings(settings).catch(() => []);
    const same = alike.find(({ reusable }) => reusable);
    return same && this.open(same);
  }

  async rename({ id }: RunSummary, typed: string): Promise<void> {
    const name = typed.trim() || undefined;
    await this.change('That run cannot be renamed.', async () => {
      await this.saved.amend(id, (summary) => ({ ...summary, name }));
      const { view } = this.store.runs;
      if (view?.id === id) view.advance({ head: { ...view.head, name }, events: [], leading: view.leading });
    });
  }

  /** An interrupted run stays in the history, but is no longer offered. */
  async leave({ id }: RunSummary): Promise<void> {
    await this.change('That run cannot be changed.', () => this.saved.amend(id, atRest));
  }

  async remove({ id }: RunSummary): Promise<void> {
    await this.change('That run cannot be deleted.', async () => {
      const release = await lockEntry(id);
      if (!release) throw new InputError('It is still going on, here or in another tab. Stop it first.');
      const removed = await this.saved.remove(id).finally(release);
      if (removed) this.deleted.push(removed);
    });
  }

  /** Brings back the latest `count` deleted runs. */
  async undoRemove(count = 1): Promise<void> {
    const restore = async (): Promise<void> => {
      for (const removed of this.deleted.slice(-count).reverse()) {
        await this.saved.save(removed.run, removed.summary);
        this.deleted.splice(this.deleted.indexOf(removed), 1);
      }
    };
    // In turn, so that two quick presses bring back two runs.
    await (this.undoing = this.undoing.then(() => this.change('That run cannot be brought back.', restore)));
  }

  async exportOne({ id }: RunSummary): Promise<void> {
    await this.attempt('That run cannot be exported.', async () => exportRunFile((await this.load(id)).run));
  }

  async exportAll(): Promise<void> {
    await this.attempt('Not every run could be exported.', () => exportArchive(this.saved));
  }

  dismiss(): void {
    this.fault = undefined;
    this.unsaved.clear();
    this.store.changed();
  }

  private async load(id: string): Promise<StoredRun> {
    const stored = await this.saved.load(id);
    if (!stored) throw new InputError('It has been deleted.');
    return stored;
  }

  private viewOf({ run, summary: { id, savedAt, imported } }: StoredRun): RunView {
    const view = new RunView(run, { id, savedAt, imported });
    if (!imported) return view;
    for (const model of modelsIn(run.settings)) this.importedModels.add(model);
    return view;
  }

  private autosaveFor(view: RunView): Autosave {
    if (this.live?.view === view) return this.live;
    void this.closeLive();
    this.writingId = view.id;
    return (this.live = new Autosave(view, (live) => this.write(live)));
  }

  private async closeLive(): Promise<void> {
    const { live } = this;
    if (!live) return;
    this.live = undefined;
    await live.close();
    void this.refresh().then(() => (this.writingId = this.live?.view.id));
  }

  /** Resolves to whether all is saved that is worth it. */
  private async write(view: RunView): Promise<boolean> {
    if (view.log.replies.size === 0 && !view.log.steered) return true;
    try {
      const imported = view.imported || undefined;
      await this.saved.save(view.run, { id: view.id, savedAt: Date.now(), imported });
      // A run that went on from its stored part need not hold the rest, which could not be saved.
      for (const earlier of this.unsaved.keys())
        if (earlier.id === view.id && startsWith(view.run, earlier.run)) this.unsaved.delete(earlier);
      if (!this.hasAskedToPersist) void askToPersist();
      this.hasAskedToPersist = true;
      void this.announce();
      return true;
    } catch (error) {
      this.unsaved.set(view, storageFault(error));
      this.store.changed();
      return false;
    }
  }

  private async refresh(): Promise<void> {
    await Promise.all([this.recent.refresh(), this.browsed?.refresh()]);
  }

  private announce(): Promise<void> {
    this.tellOtherTabs?.();
    return this.refresh();
  }

  private change(failure: string, action: () => Promise<void>): Promise<void> {
    return this.attempt(failure, () => action().finally(() => this.announce()));
  }

  private async attempt<Value>(failure: string, action: () => Promise<Value>): Promise<Value | undefined> {
    try {
      const value = await action();
      this.fault = undefined;
      return value;
    } catch (error) {
      this.fault = `${failure} ${storageFault(error)}`;
      return undefined;
    } finally {
      this.store.changed();
    }
  }
}
