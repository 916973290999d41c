import { dequal } from 'dequal/lite';
import { type Job, settingsOf } from '../../../workers/api/runs.ts';
import type { Update } from '../../../workers/search-api.ts';
import { messageOf } from '../../errors.ts';
import type { Budget } from '../../search/events.ts';
import { goTo } from '../route.ts';
import { markTitle } from '../solve/busy-title.ts';
import { formFor, settingsFrom, solveBudget, validSettings } from './form-settings.ts';
import { RunView } from './run-view.ts';
import type { Store } from './store.ts';

const TICK_MS = 1000;

/** The run on the Solve page: starting it, following it and going on with it. */
export class Runs {
  view?: RunView;
  private clock?: ReturnType<typeof setInterval>;

  constructor(private readonly store: Store) {
    store.addEventListener('change', () => markTitle(store));
  }

  /** Shows the saved run with the form's settings, if there is one, and otherwise searches. */
  solve({ paused = false } = {}): Promise<void> {
    const { store } = this;
    return store.jobs.occupy(async () => {
      const settings = settingsFrom(store.form, await store.probe, solveBudget(store.form));
      const saved = paused ? undefined : await store.history.findSame(settings);
      await (saved ? this.showSaved(saved) : this.perform({ settings, paused }, RunView.empty(settings)));
    });
  }

  /** Searches with the form's settings, after scoring whole answers from an earlier run. */
  solveFrom(attempts: string[]): Promise<void> {
    const { store } = this;
    return store.jobs.occupy(async () => {
      const settings = settingsFrom(store.form, await store.probe, solveBudget(store.form));
      await this.perform({ settings, attempts }, RunView.empty(settings));
    });
  }

  runAfresh({ head: { settings } }: RunView): Promise<void> {
    return this.store.jobs.occupy(() => this.perform({ settings }, RunView.empty(settings)));
  }

  /** For damage that no check of the files can find. The run goes on from where it failed. */
  downloadAgain(view: RunView): Promise<void> {
    const { jobs, history } = this.store;
    return jobs.occupy(async () => {
      history.checkSources(view.head.settings);
      await jobs.clearCaches(view.head.settings);
      await this.perform({ earlier: view.run }, await history.continuationOf(view));
    });
  }

  /** Goes on with a stopped run; one that ran out gets `addBudget`, or else its budget again. */
  carryOn(view: RunView, how: { paused?: boolean; addBudget?: Budget } = {}): Promise<void> {
    const [{ run }, { jobs, history }] = [view, this.store];
    const { paused, addBudget = run.stopReason === 'budget' ? run.settings.budget : undefined } = how;
    return jobs.occupy(async () =>
      this.perform({ earlier: run, addBudget, paused }, await history.continuationOf(view)),
    );
  }

  /** Shows a run that is at rest on the Solve page, with its set-up in the form. */
  open(load: () => Promise<RunView | undefined>): Promise<void> {
    const { store } = this;
    return store.jobs.occupy(async () => {
      const saved = await load();
      if (!saved) return;
      goTo('solve');
      const { settings } = saved.head;
      if (!dequal(validSettings(store.form, await store.probe, solveBudget(store.form)), settings))
        store.replace(formFor(store.form, settings, store.gpu), 'The form holds this run’s set-up.');
      await this.showSaved(saved);
    });
  }

  private async showSaved(view: RunView): Promise<void> {
    this.view = view;
    await this.store.problemSets.grade(view);
  }

  private async perform(job: Job, view: RunView): Promise<void> {
    const { store } = this;
    const models = settingsOf(job);
    store.history.checkSources(models);
    if (!(await store.jobs.mayLoad(models))) return;
    try {
      await store.jobs.worker.follow(
        (update) => this.receive(view, update),
        (api, listener) => api.runs.run(job, store.accessFor(models), listener),
      );
    } catch (error) {
      if (this.view !== view) throw error;
      view.fail(messageOf(error));
    } finally {
      clearInterval(this.clock);
    }
    await store.history.save(view);
    await store.problemSets.grade(view);
  }

  private receive(view: RunView, update: Update): void {
    const { jobs, history } = this.store;
    if (update.type !== 'run') return jobs.showProgress(update);
    view.advance(update);
    this.view = view;
    jobs.become({ kind: 'searching' });
    this.keepTime(view);
    if (!update.final) history.keep(view);
  }

  /** The worker sends nothing during a long reply, but the seconds of the budget go by. */
  private keepTime(view: RunView): void {
    clearInterval(this.clock);
    const { head, leading } = view;
    if (head.status !== 'running') return;
    const since = performance.now();
    this.clock = setInterval(() => {
      const seconds = head.spent.seconds + (performance.now() - since) / 1000;
      view.advance({ head: { ...view.head, spent: { ...head.spent, seconds } }, events: [], leading });
    }, TICK_MS);
  }
}
