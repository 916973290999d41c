import { canRebuild, type CompareJob } from '../../../workers/api/compare.ts';
import type { Update } from '../../../workers/search-api.ts';
import type { Place } from '../../compare/places.ts';
import { InputError, messageOf } from '../../errors.ts';
import type { Run } from '../../runs/run.ts';
import { askToPersist, storageFault } from '../history/storage.ts';
import { lockEntry } from '../history/tabs.ts';
import { Experiment } from './compare-experiment.ts';
import { comparisonFrom } from './compare-form.ts';
import { Pair } from './compare-pair.ts';
import { ExperimentStorage, type ExperimentSummary, summaryOf } from './compare-storage.ts';
import type { Store } from './store.ts';

/** Two tabs that wrote to one experiment would mix their runs. */
async function exclusively(id: string, action: () => Promise<void>): Promise<void> {
  const release = await lockEntry(id);
  if (!release) throw new InputError('The experiment is running in another tab. Cancel it there first.');
  await action().finally(release);
}

/** The experiments of the Compare page, and its two runs side by side. */
export class Comparisons {
  readonly pair: Pair;
  shown?: Experiment;
  /** Whether the shown experiment is under way. */
  running = false;
  past: ExperimentSummary[] = [];
  /** Why the last thing asked of the past experiments could not be done. */
  fault?: string;
  private readonly storage = new ExperimentStorage();
  private hasLooked = false;

  constructor(private readonly store: Store) {
    this.pair = new Pair(store);
  }

  /** Lists the past experiments. The first time, it shows the newest, which never starts by itself. */
  async refresh(): Promise<void> {
    const isFirst = !this.hasLooked;
    this.hasLooked = true;
    await this.attempt('Past experiments cannot be read.', async () => {
      this.past = await this.storage.list();
      const newest = isFirst && this.past[0] && (await this.storage.load(this.past[0].id));
      if (newest) this.shown ??= newest;
    });
  }

  /** Does what the form asks for. */
  start(): Promise<void> {
    const { store } = this;
    if (store.form.comparedOn === 'one') return this.pair.start();
    const material = { variants: store.variants.items, file: store.problemSets.current };
    return this.startJob(async () => comparisonFrom(store.form, await store.probe, material));
  }

  startJob(design: () => CompareJob | Promise<CompareJob>): Promise<void> {
    return this.store.jobs.occupy(async () => {
      const experiment = new Experiment(await design());
      await exclusively(experiment.state.id, () => this.perform(experiment));
    });
  }

  resume(experiment: Experiment): Promise<void> {
    const { id } = experiment.state;
    return this.store.jobs.occupy(() =>
      exclusively(id, async () => {
        // Another tab may have taken it further, or deleted it.
        const stored = this.storage.isBehind(experiment)
          ? experiment
          : await this.storage.load(id).catch((error: unknown) => {
              throw new Error(`This experiment cannot be resumed. ${storageFault(error)}`);
            });
        await this.perform(stored);
      }),
    );
  }

  async open(id: string): Promise<void> {
    if (id === this.shown?.state.id) return;
    await this.attempt('That experiment cannot be opened.', async () => {
      const experiment = await this.storage.load(id);
      if (!this.running) this.shown = experiment;
    });
  }

  async remove(id: string): Promise<void> {
    await this.attempt('That experiment cannot be deleted.', async () => {
      await exclusively(id, () => this.storage.remove(id));
      this.past = this.past.filter((summary) => summary.id !== id);
      if (this.shown?.state.id === id) this.shown = undefined;
    });
  }

  /** The very run that was counted at this place. */
  async runAt(experiment: Experiment, place: Place): Promise<Run> {
    const { job, trials, state } = experiment;
    const index = experiment.indexOf(place);
    const { arm, budget } = place;
    const [trial, version = ''] = [trials[index], state.versions[arm]];
    const alone = { ...job, problems: job.problems.slice(place.problem, place.problem + 1) };
    const run =
      trial && canRebuild(job)
        ? await this.store.jobs.worker.call((api) =>
            api.comparisons.rebuild(alone, { arm, budget }, trial, version),
          )
        : await this.storage.loadRun(experiment, index);
    if (!run) throw new Error('This run is no longer in the browser’s storage.');
    return run;
  }

  private async perform(experiment: Experiment): Promise<void> {
    const { store } = this;
    const { job, trials, state } = experiment;
    if (!(await store.jobs.mayLoad(job))) return;
    const earlier = trials.length > 0 ? { done: trials.length, versions: state.versions } : undefined;
    [this.fault, experiment.saveFault] = [undefined, undefined];
    // A real model's runs cannot be made again.
    if (!canRebuild(job)) void askToPersist();
    try {
      const ending = await store.jobs.worker.follow(
        (update) => this.receive(experiment, update),
        (api, listener) => api.comparisons.compare(job, earlier, store.accessFor(job), listener),
      );
      experiment.end(ending);
    } catch (error) {
      if (!this.running) throw error;
      // The worker is gone, but the trials so far are not.
      experiment.end({ status: 'failed', error: messageOf(error) });
    }
    await this.save(experiment);
    this.running = false;
  }

  private receive(experiment: Experiment, update: Update): void {
    const { jobs } = this.store;
    if (update.type !== 'comparing') return jobs.showProgress(update);
    experiment.add(update);
    [this.shown, this.running] = [experiment, true];
    // Each retry would write more than the last, so after a fault the next is at the end.
    if (experiment.saveFault === undefined) void this.save(experiment);
    jobs.become({ kind: 'comparing' });
  }

  private async save(experiment: Experiment): Promise<void> {
    try {
      await this.storage.save(experiment);
      experiment.saveFault = undefined;
      const others = this.past.filter(({ id }) => id !== experiment.state.id);
      this.past = [summaryOf(experiment), ...others].sort((a, b) => b.startedAt - a.startedAt);
    } catch (error) {
      experiment.saveFault = `This experiment is not fully saved, so export it before you leave. ${storageFault(error)}`;
    }
    this.store.changed();
  }

  private async attempt(failure: string, action: () => Promise<void>): Promise<void> {
    try {
      await action();
      this.fault = undefined;
    } catch (error) {
      this.fault = `${failure} ${storageFault(error)}`;
    }
    this.store.changed();
  }
}
