// Keeps a model on the GPU between runs, and replaces its engine when that breaks.
import pLimit from 'p-limit';
import { ContextError, ModelError } from '../../errors.ts';
import { flag, resolveOptions, whole } from '../../search/options.ts';
import type { Path, Paths } from '../fast/paths.ts';
import { type TextListener, withLiveText } from '../live-text.ts';
import type { LoadProgress, Model } from '../model.ts';
import type { TextModel } from '../text-model.ts';
import { GPU_WORDS, notLoaded, suspectFiles } from './fault-words.ts';
import type { LoadedModel } from './loaded-model.ts';
import type { WebllmDescription } from './source.ts';

export interface EngineOptions {
  onProgress?: (progress: LoadProgress) => void;
  /** Called as replies are written. */
  onText?: TextListener;
  /** With `false`, only WebLLM's public API is used. */
  fastPath?: boolean;
  /** The size of the fast path's KV cache. By default it suits the adapter. */
  cacheTokens?: number;
}

/** What sets one hosted model apart from another. */
export interface Hosting extends Pick<Model, 'description'>, Pick<Paths, 'responderOver'> {
  source: WebllmDescription;
  beforeLoad?: () => Promise<void>;
}

export interface HostedModel extends Required<Model> {
  /** Runs an action that must not overlap a load. */
  inTurn<Value>(action: () => Promise<Value>): Promise<Value>;
}

const OPTIONS = {
  fastPath: flag('The fast path', '', true),
  cacheTokens: whole('The cache size', '', 64, 2 ** 20, 64),
};

export function hostedModel(
  hosting: Hosting,
  { onProgress = () => undefined, onText, fastPath = true, cacheTokens }: EngineOptions,
): HostedModel {
  const { description, source, responderOver } = hosting;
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
        async () => {
          await hosting.beforeLoad?.();
          return loadEngine(source, onProgress, signal);
        },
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
        : `The next try loads it again. If that fails too: ${suspectFiles(source.model, cause)}`;
      throw new ModelError(`The model stopped working. ${why}`, { cause });
    }
  }

  /** A device that was lost between runs, as in sleep, is replaced without a word. */
  async function load(signal?: AbortSignal): Promise<LoadedModel> {
    if (loaded?.device.fault) await inTurn(release, loaded);
    return ready(signal);
  }

  const on =
    (path?: Path): TextModel =>
    (request, signal) =>
      guarded(signal, (model) => model.generate(request, signal, path));

  return {
    description,
    inTurn,
    get concurrency() {
      return loaded?.concurrency() ?? 1;
    },
    thinker: responderOver(withLiveText(on(), onText)),
    load: async (signal) => void (await load(signal)),
    unload: () => inTurn(() => release(loaded)),
    report: async () => loaded?.report(),
    async paths(signal) {
      const model = await load(signal);
      return {
        vocabulary: model.vocabulary,
        on: (path) => ({ text: on(path), concurrency: model.concurrency(path) }),
        responderOver,
        report: () => model.report(),
        reset: () => model.reset(),
      };
    },
  };
}
