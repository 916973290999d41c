import type { ModelDescription } from '../../src/models/model.ts';
import { backendOf } from '../../src/models/registry.ts';
import type { RunSettings } from '../../src/runs/run.ts';
import { requestFor } from '../../src/settings.ts';
import { measureSpeed, type SpeedResult } from '../../src/speed/measure.ts';
import type { Accesses, Listener } from '../api/job.ts';
import type { ModelApi } from '../api/models.ts';
import type { CurrentJob } from '../current-job.ts';

export class ModelHost implements ModelApi {
  constructor(private readonly currentJob: CurrentJob) {}

  async pendingDownload(model: ModelDescription): ReturnType<ModelApi['pendingDownload']> {
    return (await backendOf(model).storage?.())?.pendingDownload(model);
  }

  async clearCache(model: ModelDescription): Promise<void> {
    await (await backendOf(model).storage?.())?.clearCache(model);
  }

  async load(description: ModelDescription, access: Accesses, onUpdate: Listener): Promise<void> {
    const { currentJob } = this;
    const signal = currentJob.begin(onUpdate);
    // A model that is still on the GPU would not fetch the files that the cache has lost.
    await currentJob.modelCache.unload([description]);
    const { model } = await currentJob.modelCache.open({ model: description }, access);
    await model.load?.(signal);
    await currentJob.modelCache.sendReports();
  }

  unload(descriptions: ModelDescription[]): Promise<void> {
    return this.currentJob.modelCache.unload(descriptions);
  }

  async measureSpeed(settings: RunSettings, onUpdate: Listener): Promise<SpeedResult | undefined> {
    const { currentJob } = this;
    const signal = currentJob.begin(onUpdate);
    const { model } = await currentJob.modelCache.open({ model: settings.model }, {});
    const onPath = (path: string): void => void onUpdate({ type: 'measuring', path });
    try {
      return await measureSpeed(requestFor(settings), model, { signal, onPath });
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    } finally {
      await currentJob.modelCache.sendReports();
    }
  }
}
