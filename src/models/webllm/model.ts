import pLimit from 'p-limit';
import { ContextError, ModelError } from '../../errors.ts';
import { flag, resolveOptions, whole } from '../../search/options.ts';
import type { SearchRequest } from '../../settings.ts';
import { type TextListener, withLiveText } from '../live-text.ts';
import type { Model } from '../model.ts';
import { PromptedThinker } from '../prompted.ts';
import type { TextModel } from '../text-model.ts';
import type { LoadProgress } from './engine.ts';
import { explainStorage, GPU_WORDS, notLoaded, suspectFiles } from './fault-words.ts';
import type { LoadedModel, Path } from './loaded-model.ts';
import type { EngineReport } from '../fast/report.ts';
import { describeWebllm, type WebllmSource } from './source.ts';
import { measureSpeed, type SpeedOptions, type SpeedResult } from '../../speed/measure.ts';
import { deleteFiles, inspect, knownFiles, type ModelFiles } from './stored.ts';

export interface WebllmOptions extends WebllmSource {
  onProgress?: (progress: LoadProgress) => void;
  /** Called as replies are written. */
  onText?: TextListener;
  /** With `false`, only WebLLM's public API is used. */
  fastPath?: boolean;
  /** The size of the fast path's KV cache. By default it suits the adapter. */
  cacheTokens?: number;
}

export interface WebllmModel extends Model {
  /** Downloads the model, or reads it from the browser's cache. A run does this itself if needed. */
  load(signal?: AbortSignal): Promise<void>;
  /** Which path runs and why, with its speed and memory. Nothing unless the model is loaded. */
  report(): Promise<EngineReport | undefined>;
  /** Runs one search with the fast path, and the same search without it. */
  measureSpeed(request: SearchRequest, options?: SpeedOptions): Promise<SpeedResult>;
  /** Whether the weights and the library are in the browser's cache. */
  isCached(): Promise<boolean>;
  /** Deletes this model's files, and no others, from the cache. */
  clearCache(): Promise<void>;
  /** Frees the GPU. The cache stays. */
  unload(): Promise<void>;
}

const OPTIONS = {
  fastPath: flag('The fast path', '', true),
  cacheTokens: whole('The cache size', '', 64, 2 ** 20, 64),
};

/** A model that runs in this thread on WebGPU. It stays loaded between runs. */
export function webllmModel({
  onProgress = () => undefined,
  onText,
  fastPath = true,
  cacheTokens,
  ...source
}: WebllmOptions): WebllmModel {
  const description = describeWebllm(source);
  resolveOptions(OPTIONS, { fastPath, cacheTokens }, 'WebLLM');
  /** Loads must not overlap, even with that of a run that was just stopped. */
  const inTurn = pLimit(1);
  let loaded: LoadedModel | undefined;

  const ready = (signal?: AbortSignal): Promise<LoadedModel> =>
    inTurn(async () => {
      if (loaded) return loaded;
      signal?.throwIfAborted();
      const [{ loadEngine }, { LoadedModel }] = await Promise.all([
        import('./engine.ts'),
        import('./loaded-model.ts'),
      ]).catch((cause: unknown) => {
        throw notLoaded(
          'WebLLM’s code could not be fetched. Check the connection, and reload the page.',
          cause,
        );
      });
      return (loaded = await LoadedModel.open(
        () => loadEngine(description, onProgress, signal),
        fastPath,
        cacheTokens,
      ));
    });

  async function release(model: LoadedModel | undefined): Promise<void> {
    if (model !== loaded) return;
    loaded = undefined;
    await model?.unload();
  }

  async function guarded<Value>(
    signal: AbortSignal | undefined,
    use: (model: LoadedModel) => Promise<Value>,
  ): Promise<Value> {
    const model = await ready(signal);
    try {
      const value = await use(model);
      // What a failing GPU has computed must not enter a run.
      if (model.device.fault) throw new Error(GPU_WORDS[model.device.fault]);
      return value;
    } catch (cause) {
      signal?.throwIfAborted();
      if (cause instanceof ContextError) throw cause;
      const fault = await model.device.blame();
      // The engine would only fail again, so the next run starts a new one.
      await inTurn(release, model);
      const why = fault
        ? GPU_WORDS[fault]
        : `The next try loads it again. If that fails too: ${suspectFiles(description.model, cause)}`;
      throw new ModelError(`The model stopped working. ${why}`, { cause });
    }
  }

  /** A device that was lost between runs, as in sleep, is replaced without a word. */
  async function load(signal?: AbortSignal): Promise<LoadedModel> {
    if (loaded?.device.fault) await inTurn(release, loaded);
    return ready(signal);
  }

  const files = async (): Promise<ModelFiles> =>
    knownFiles(description) ?? (await import('./engine.ts')).findFiles(description);

  const text = withLiveText(
    (request, signal) => guarded(signal, (model) => model.generate(request, signal)),
    onText,
  );

  return {
    description,
    get concurrency() {
      return loaded?.concurrency() ?? 1;
    },
    thinker: (tree, wording) => new PromptedThinker(text, tree, wording),
    load: async (signal) => void (await load(signal)),
    report: async () => loaded?.report(),
    async measureSpeed(request, options) {
      const on =
        (path: Path): TextModel =>
        (asked, signal) =>
          guarded(signal, (model) => model.generate(asked, signal, path));
      return measureSpeed(request, { description, loaded: await load(options?.signal), on }, options);
    },
    isCached: () =>
      inTurn(async () => (await inspect(await files()).catch(explainStorage)).state === 'whole'),
    clearCache: () => inTurn(() => files().then(({ folder, library }) => deleteFiles(folder, [library]))),
    unload: () => inTurn(() => release(loaded)),
  };
}
