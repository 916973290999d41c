import type { ModelDescription } from '../../src/models/model.ts';
import { backendOf } from '../../src/models/registry.ts';
import type { RunSettings } from '../../src/runs/run.ts';
import { requestFor } from '../../src/settings.ts';
import { measureSpeed, type SpeedResult } from '../../src/speed/measure.ts';
import type { Accesses, ModelApi } from '../api/models.ts';
import type { Desk } from '../desk.ts';
import type { Listener } from '../search-api.ts';

export class ModelHost implements ModelApi {
  constructor(private readonly desk: Desk) {}

  async pendingDownload(model: ModelDescription): ReturnType<ModelApi['pendingDownload']> {
    return (await backendOf(model).storage?.())?.pendingDownload(model);
  }

  async clearCache(model: ModelDescription): Promise<void> {
    await (await backendOf(model).storage?.())?.clearCache(model);
  }

  async load(description: ModelDescription, access: Accesses, onUpdate: Listener): Promise<void> {
    const { desk } = this;
    const signal = desk.begin(onUpdate);
    // A model that is still on the GPU would not fetch the files that the cache has lost.
    await desk.shelf.unload([description]);
    const { model } = await desk.shelf.take({ model: description }, access);
    await model.load?.(signal);
    await desk.shelf.sendReports();
  }

  unload(descriptions: ModelDescription[]): Promise<void> {
    return this.desk.shelf.unload(descriptions);
  }

  async measureSpeed(settings: RunSettings, onUpdate: Listener): Promise<SpeedResult | undefined> {
    const { desk } = this;
    const signal = desk.begin(onUpdate);
    const { model } = await desk.shelf.take({ model: settings.model }, {});
    const onPath = (path: string): void => void onUpdate({ type: 'measuring', path });
    try {
      return await measureSpeed(requestFor(settings), model, { signal, onPath });
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    } finally {
      await desk.shelf.sendReports();
    }
  }
}
