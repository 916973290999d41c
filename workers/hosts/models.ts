import { backendOf } from '../../src/models/registry.ts';
import { requestFor } from '../../src/settings.ts';
import { measureSpeed } from '../../src/speed/measure.ts';
import type { ModelApi } from '../api/models.ts';
import type { CurrentJob } from '../current-job.ts';

export function modelHost(currentJob: CurrentJob): ModelApi {
  const { modelCache } = currentJob;
  return {
    pendingDownload: async (model) => (await backendOf(model).storage?.())?.pendingDownload(model),
    clearCache: async (model) => (await backendOf(model).storage?.())?.clearCache(model),
    unload: (descriptions) => modelCache.unload(descriptions),

    async load(description, access, onUpdate) {
      const signal = currentJob.begin(onUpdate);
      // A model that is still on the GPU would not fetch the files that the cache has lost.
      await modelCache.unload([description]);
      const { model } = await modelCache.open({ model: description }, access);
      await model.load?.(signal);
      await modelCache.sendReports();
    },

    async measureSpeed(settings, onUpdate) {
      const signal = currentJob.begin(onUpdate);
      const { model } = await modelCache.open({ model: settings.model });
      const onPath = (path: string): void => void onUpdate({ type: 'measuring', path });
      try {
        return await measureSpeed(requestFor(settings), model, { signal, onPath });
      } catch (error) {
        if (signal.aborted) return undefined;
        throw error;
      } finally {
        await modelCache.sendReports();
      }
    },
  };
}
