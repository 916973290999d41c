import { downloadSize } from '../../src/models/webllm/download-size.ts';
import { explainStorage } from '../../src/models/webllm/fault-words.ts';
import { webllmModel, type WebllmModel } from '../../src/models/webllm/model.ts';
import type { WebllmDescription } from '../../src/models/webllm/source.ts';
import type { SpeedResult } from '../../src/speed/measure.ts';
import { checkFolderIsStored } from '../../src/models/webllm/stored.ts';
import type { RunSettings } from '../../src/runs/run.ts';
import { requestFor } from '../../src/settings.ts';
import type { Accesses, ModelApi } from '../api/models.ts';
import type { Desk } from '../desk.ts';
import type { Listener } from '../search-api.ts';

export class ModelHost implements ModelApi {
  constructor(private readonly desk: Desk) {}

  async pendingDownload(description: WebllmDescription): Promise<{ bytes: number } | undefined> {
    await checkFolderIsStored(description).catch(explainStorage);
    return (await webllmModel(description).isCached())
      ? undefined
      : { bytes: await downloadSize(description) };
  }

  clearCache(description: WebllmDescription): Promise<void> {
    return webllmModel(description).clearCache();
  }

  async load(description: WebllmDescription, access: Accesses, onUpdate: Listener): Promise<void> {
    const { desk } = this;
    const signal = desk.begin(onUpdate);
    // A model that is still on the GPU would not fetch the files that the cache has lost.
    await desk.shelf.unload([description]);
    const { model } = await desk.shelf.take({ model: description }, access);
    await model.load?.(signal);
    await desk.shelf.sendReports();
  }

  unload(descriptions: WebllmDescription[]): Promise<void> {
    return this.desk.shelf.unload(descriptions);
  }

  async measureSpeed(settings: RunSettings, onUpdate: Listener): Promise<SpeedResult | undefined> {
    const { desk } = this;
    const signal = desk.begin(onUpdate);
    const { model } = await desk.shelf.take({ model: settings.model }, {});
    const onPath = (path: string): void => void onUpdate({ type: 'measuring', path });
    try {
      return await (model as WebllmModel).measureSpeed(requestFor(settings), { signal, onPath });
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    } finally {
      await desk.shelf.sendReports();
    }
  }
}
