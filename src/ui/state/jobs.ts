import { dequal } from 'dequal/lite';
import type { Command, Update } from '../../../workers/search-api.ts';
import { messageOf } from '../../errors.ts';
import type { LoadProgress, ModelDescription, Models } from '../../models/model.ts';
import type { EngineReport } from '../../models/fast/report.ts';
import { backendOf } from '../../models/registry.ts';
import type { PendingDownload } from '../../models/storage.ts';
import { modelsIn } from '../../search/roles.ts';
import { WorkerClient } from './worker-client.ts';

export const LOAD_CANCELLED = new Error('The user cancelled loading.');

export type Activity =
  | { kind: 'idle' }
  | {
      kind: 'asking';
      model: ModelDescription;
      download: PendingDownload;
      answer: (agreed: boolean) => void;
    }
  | { kind: 'loading'; progress: LoadProgress }
  | { kind: 'deleting' }
  | { kind: 'searching' }
  | { kind: 'suggesting' }
  | { kind: 'measuring'; path: string }
  | { kind: 'comparing' };

const downloadable = (models: Models): ModelDescription[] =>
  modelsIn(models).filter(
    (model, index, all) =>
      'storage' in backendOf(model) && all.findIndex((other) => dequal(other, model)) === index,
  );

/** Gives the worker one job at a time, asks before any download, and says what is going on. */
export class Jobs {
  activity: Activity = { kind: 'idle' };
  /** Why the last job could not be done. */
  error?: string;
  /** The replies that the model is writing, as far as they have got. */
  writing: string[] = [];
  readonly worker = new WorkerClient();
  private readonly reports = new Map<string, EngineReport>();

  constructor(private readonly changed: () => void) {}

  get busy(): boolean {
    return this.activity.kind !== 'idle';
  }

  /** What a model on the GPU last said of itself, if it has been loaded. */
  reportOn(model: ModelDescription, fastPath: boolean): EngineReport | undefined {
    return this.reports.get(JSON.stringify([model, fastPath]));
  }

  forgetReports(models: ModelDescription[]): void {
    for (const model of models) {
      for (const fastPath of [true, false]) this.reports.delete(JSON.stringify([model, fastPath]));
    }
  }

  async occupy(action: () => Promise<void>, first: Activity = { kind: 'searching' }): Promise<void> {
    if (this.busy) return;
    this.error = undefined;
    this.become(first);
    try {
      await action();
    } catch (error) {
      if (error !== LOAD_CANCELLED) this.error = messageOf(error);
    }
    this.writing = [];
    this.become({ kind: 'idle' });
  }

  async mayLoad(models: Models): Promise<boolean> {
    const starting: Activity = { kind: 'loading', progress: { phase: 'starting', fraction: 0 } };
    for (const model of downloadable(models)) {
      this.become(starting);
      const download = await this.worker.call((api) => api.models.pendingDownload(model));
      const agreed =
        !download ||
        (await new Promise<boolean>((answer) => this.become({ kind: 'asking', model, download, answer })));
      if (!agreed) return false;
      (await backendOf(model).storage?.())?.noteUse(model);
      this.become(starting);
    }
    return true;
  }

  async clearCaches(models: Models): Promise<void> {
    for (const model of downloadable(models)) {
      await this.worker.call((api) => api.models.clearCache(model));
    }
  }

  command(command: Command): void {
    this.worker.command(command);
  }

  /** Ending the worker is the one sure way to stop every fetch. Finished shards stay cached. */
  cancelLoading(): void {
    this.worker.terminate(LOAD_CANCELLED);
  }

  readonly showProgress = (update: Update): void => {
    if (update.type === 'loading') this.become({ kind: 'loading', progress: update.progress });
    if (update.type === 'suggesting') this.become({ kind: 'suggesting' });
    if (update.type === 'measuring') this.become({ kind: 'measuring', path: update.path });
    if (update.type === 'engine') {
      this.reports.set(JSON.stringify([update.model, update.fastPath]), update.report);
      this.changed();
    }
    if (update.type === 'writing') {
      this.writing = update.texts;
      this.changed();
    }
  };

  become(activity: Activity): void {
    this.activity = activity;
    this.changed();
  }
}
