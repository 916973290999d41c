import type { ModelDescription } from '../../src/models/model.ts';
import { backendOf } from '../../src/models/registry.ts';
import type { RunSettings } from '../../src/runs/run.ts';
import { requestFor } from '../../src/settings.ts';
import { measureSpeed, type SpeedResult } from '../../src/speed/measure.ts';
import type { Accesses, ModelApi } from '../api/models.ts';
import type { CurrentJob } from '../current-job.ts';
import type { Listener } from '../search-api.ts';

export class ModelHost implements ModelApi {
  constructor(private readonly current: CurrentJob) {}

  async pendingDownload(model: ModelDescription): ReturnType<ModelApi['pendingDownload']> {
    return (await backendOf(model).storage?.())?.pendingDownload(model);
  }

  async clearCache(model: ModelDescription): Promise<void> {
    await (await backendOf(model).storage?.())?.clearCache(model);
  }

  async load(description: ModelDescription, access: Accesses, onUpdate: Listener): Promise<void> {
    const { current } = this;
    const signal = current.begin(onUpdate);
    // A model that is still on the GPU would not fetch the files that the cache has lost.
    await current.cache.unload([description]);
    const { model } = await current.cache.take({ model: description }, access);
    await model.load?.(signal);
    await current.cache.sendReports();
  }

  unload(descriptions: ModelDescription[]): Promise<void> {
    return this.current.cache.unload(descriptions);
  }

  async measureSpeed(settings: RunSettings, onUpdate: Listener): Promise<SpeedResult | undefined> {
    const { current } = this;
    const signal = current.begin(onUpdate);
    const { model } = await current.cache.take({ model: settings.model }, {});
    const onPath = (path: string): void => void onUpdate({ type: 'measuring', path });
    try {
      return await measureSpeed(requestFor(settings), model, { signal, onPath });
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    } finally {
      await current.cache.sendReports();
    }
  }
}
