// Experiments in IndexedDB. Each has a summary, its job, its trials in batches, and a real model's runs.
import { createStore, get, promisifyRequest, setMany } from 'idb-keyval';
import type { CompareJob } from '../../../workers/api/compare.ts';
import type { Models } from '../../../workers/api/models.ts';
import type { Trial } from '../../compare/trial.ts';
import type { Run } from '../../runs/run.ts';
import { Experiment, type ExperimentState } from './compare-experiment.ts';

const VERSION = 1;

/** All that the list of past experiments shows, so that it reads no problem and no trial. */
export interface ExperimentSummary
  extends ExperimentState, Models, Pick<CompareJob, 'task' | 'file' | 'study'> {
  version: number;
  arms: string[];
  done: number;
  total: number;
}

/** Every key that begins so. An array sorts after any number or string. */
const under = (...start: string[]): IDBKeyRange => IDBKeyRange.bound(start, [...start, []]);

export function summaryOf({ job, state, trials, total }: Experiment): ExperimentSummary {
  const { task, file, study, model, evaluator } = job;
  const arms = job.arms.map(({ name }) => name);
  return {
    version: VERSION,
    ...state,
    task,
    file,
    study,
    model,
    evaluator,
    arms,
    done: trials.length,
    total,
  };
}

export class ExperimentStorage {
  private readonly store = createStore('branchwork-experiments', 'experiments');
  /** How many trials each has in storage. Unset until its job is there. */
  private readonly written = new WeakMap<Experiment, number>();
  private writing: Promise<unknown> = Promise.resolve();

  /** Writes only what is new, all or nothing. After a failure, the next call writes what that one could not. */
  save(experiment: Experiment): Promise<void> {
    const saved = this.writing.then(() => this.write(experiment));
    this.writing = saved.catch(() => undefined);
    return saved;
  }

  isBehind(experiment: Experiment): boolean {
    return this.written.get(experiment) !== experiment.trials.length;
  }

  /** Newest first. */
  async list(): Promise<ExperimentSummary[]> {
    const summaries = await this.all<ExperimentSummary>(under('summary'));
    return summaries.sort((a, b) => b.startedAt - a.startedAt);
  }

  async load(id: string): Promise<Experiment> {
    const [summary, job, batches] = await Promise.all([
      get<ExperimentSummary>(['summary', id], this.store),
      get<CompareJob>([id, 'job'], this.store),
      this.all<{ from: number; trials: Trial[] }>(under(id, 'trials')),
    ]);
    if (!summary || !job) throw new Error('It has been deleted.');
    if (summary.version > VERSION) throw new Error('It needs a newer Branchwork.');
    const trials: Trial[] = [];
    for (const batch of batches) {
      if (batch.from > trials.length) break;
      for (const [offset, trial] of batch.trials.entries()) trials[batch.from + offset] = trial;
    }
    const { startedAt, versions, ending } = summary;
    const experiment = new Experiment(job, { id, startedAt, versions, ending }, trials);
    this.written.set(experiment, trials.length);
    return experiment;
  }

  async loadRun({ state, unsavedRuns }: Experiment, index: number): Promise<Run | undefined> {
    return unsavedRuns.get(index) ?? get<Run>([state.id, 'run', index], this.store);
  }

  remove(id: string): Promise<void> {
    return this.store('readwrite', (records) => {
      records.delete(['summary', id]);
      records.delete(under(id));
      return promisifyRequest(records.transaction);
    });
  }

  private async write(experiment: Experiment): Promise<void> {
    const { job, state, unsavedRuns } = experiment;
    const from = this.written.get(experiment);
    const [trials, runs] = [experiment.trials.slice(from), [...unsavedRuns]];
    const entries: [IDBValidKey, unknown][] = runs.map(([index, run]) => [[state.id, 'run', index], run]);
    entries.push([['summary', state.id], summaryOf(experiment)]);
    if (from === undefined) entries.push([[state.id, 'job'], job]);
    if (trials.length > 0) entries.push([[state.id, 'trials', from ?? 0], { from: from ?? 0, trials }]);
    await setMany(entries, this.store);
    this.written.set(experiment, (from ?? 0) + trials.length);
    for (const [index] of runs) unsavedRuns.delete(index);
  }

  private all<Value>(range: IDBKeyRange): Promise<Value[]> {
    return this.store('readonly', (records) =>
      promisifyRequest(records.getAll(range) as IDBRequest<Value[]>),
    );
  }
}
