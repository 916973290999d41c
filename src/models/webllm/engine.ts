// The one module that imports WebLLM. It is large, so it is only ever loaded on demand.
import {
  type ChatCompletionRequestBase,
  MLCEngine,
  type ModelRecord,
  prebuiltAppConfig,
} from '@mlc-ai/web-llm';
import { usageFrom } from '../token-counts.ts';
import { ContextError, ModelError, quote } from '../../errors.ts';
import { choiceGrammar } from '../choice-grammar.ts';
import { watchLines } from '../early-stop.ts';
import { endingFrom } from '../finish-reason.ts';
import type { LoadProgress } from '../model.ts';
import type { TextReply, TextRequest } from '../text-model.ts';
import { findEntry, precisionOf, variantId } from './catalog.ts';
import { DeviceWatch } from './device-watch.ts';
import { download } from './download.ts';
import { explainStorage, GPU_WORDS, notLoaded, suspectFiles } from './fault-words.ts';
import { probeGpu } from '../gpu.ts';
import { canThink, layOutChat } from './seam/seam.ts';
import type { ModelFiles, WebllmDescription } from './source.ts';
import { checkFolderIsStored, holdingFiles, isNeverCached } from './stored.ts';

export type Engine = MLCEngine & { device: DeviceWatch };

const PHASES: [start: string, phase: LoadProgress['phase']][] = [
  ['Start to fetch params', 'reading'],
  ['Loading model from cache', 'reading'],
  ['Loading GPU shader', 'compiling'],
  ['Finish loading', 'compiling'],
];
const MAX_TOP_LOGPROBS = 5;
// As for the prebuilt models. WebLLM would allocate a config's whole window, often gigabytes, and
// refuses a config that sets both sizes.
const OWN_MODEL_WINDOW = { context_window_size: 4096, sliding_window_size: -1 };
// Their published configs hold the stop tokens of Qwen2, so a reply would never end.
const QWEN_3_5_STOPS = { conv_config: { stop_token_ids: [248046, 248044] } };

async function findRecord({ model, library }: WebllmDescription): Promise<ModelRecord> {
  const gpu = await probeGpu();
  if (!gpu.available) throw new ModelError(`${gpu.reason} ${gpu.remedy} Or use a model that needs no GPU.`);
  if (library !== undefined)
    return { model, model_id: model, model_lib: library, overrides: OWN_MODEL_WINDOW };
  const entry = findEntry(model);
  const id = entry?.id === model ? variantId(entry, gpu.f16) : model;
  const record = prebuiltAppConfig.model_list.find(({ model_id }) => model_id === id);
  if (!record) throw new ModelError(`WebLLM has no model called ${quote(model, 80)}.`);
  // Most of WebLLM's f16 records don't declare that they need the feature.
  if (precisionOf(id) === 'f16' && !gpu.f16)
    throw new ModelError(`${id} needs shader-f16, which this adapter lacks. Use its f32 form.`);
  return id.startsWith('Qwen3.5-')
    ? { ...record, overrides: { ...record.overrides, ...QWEN_3_5_STOPS } }
    : record;
}

const filesIn = ({ model, model_lib }: ModelRecord): ModelFiles => ({
  folder: model.endsWith('/') ? model : `${model}/resolve/main/`,
  library: model_lib,
});

export const findFiles = async (description: WebllmDescription): Promise<ModelFiles> =>
  filesIn(await findRecord(description));

async function moveToGpu(
  record: ModelRecord,
  onProgress: (progress: LoadProgress) => void,
  signal?: AbortSignal,
): Promise<Engine> {
  const device = new DeviceWatch();
  // WebLLM goes on loading after `unload` and after a lost device, unless its callback throws.
  const checkGoingOn = (): void => {
    signal?.throwIfAborted();
    if (device.fault) throw new Error(GPU_WORDS[device.fault]);
  };
  const engine = new MLCEngine({
    appConfig: { model_list: [record] },
    initProgressCallback({ text, progress }) {
      checkGoingOn();
      onProgress({
        phase: PHASES.find(([start]) => text.startsWith(start))?.[1] ?? 'starting',
        fraction: progress,
      });
    },
  });
  try {
    checkGoingOn();
    await device.during(() => engine.reload(record.model_id));
    // After a lost device, `reload` may resolve with no model.
    checkGoingOn();
    return Object.assign(engine, { device });
  } catch (cause) {
    const fault = signal?.aborted ? undefined : await device.blame();
    await device.free(() => engine.unload());
    signal?.throwIfAborted();
    const isLibraryBad =
      isNeverCached(record.model_lib) && cause instanceof Error && /^(?:Compile|Type)Error$/.test(cause.name);
    const unchecked =
      isLibraryBad &&
      `Check that ${record.model_lib} can be reached, and is a WebAssembly model library. (${cause.message})`;
    throw notLoaded(fault ? GPU_WORDS[fault] : unchecked || suspectFiles(record.model, cause), cause);
  }
}

export async function loadEngine(
  description: WebllmDescription,
  onProgress: (progress: LoadProgress) => void,
  signal?: AbortSignal,
): Promise<Engine> {
  const record = await findRecord(description);
  const files = filesIn(record);
  try {
    await checkFolderIsStored(description);
    return await holdingFiles(files.folder, async () => {
      // A few of WebLLM's models place their files through a manifest, and are left to its own download.
      if (!record.model_manifest)
        await download(files, (fraction) => onProgress({ phase: 'downloading', fraction }), signal);
      const engine = await moveToGpu(record, onProgress, signal);
      if (!description.thinking || canThink(engine)) return engine;
      await engine.device.free(() => engine.unload());
      throw new ModelError('This model has no thinking mode. Turn thinking off, or pick one such as Qwen3.');
    });
  } catch (error) {
    signal?.throwIfAborted();
    return explainStorage(error);
  }
}

async function replyWhole(engine: MLCEngine, asked: ChatCompletionRequestBase): Promise<TextReply> {
  const { choices, usage } = await engine.chat.completions.create({ ...asked, stream: false });
  const [choice] = choices;
  return {
    text: choice?.message.content ?? '',
    ...endingFrom(choice?.finish_reason),
    usage: usageFrom(usage),
    firstTokens: choice?.logprobs?.content?.[0]?.top_logprobs,
  };
}

async function replyStreamed(
  engine: MLCEngine,
  asked: ChatCompletionRequestBase,
  request: TextRequest,
): Promise<TextReply> {
  const wholeIn = watchLines(request);
  let whole: string | undefined;
  let reason: string | null | undefined;
  const reply: TextReply = { text: '', cutOff: false };
  const chunks = await engine.chat.completions.create({
    ...asked,
    stream: true,
    stream_options: { include_usage: true },
  });
  for await (const { choices, usage } of chunks) {
    // The deltas don't add up to the reply: they keep the start of a stop string, and can garble a character.
    reply.text = await engine.getMessage();
    reason ??= choices[0]?.finish_reason;
    reply.usage = usageFrom(usage);
    request.onText?.(reply.text);
    whole ??= wholeIn(reply.text);
    // WebLLM decodes only when the next chunk is asked for, so it writes no further token.
    if (whole !== undefined) await engine.interruptGenerate();
  }
  return whole === undefined ? { ...reply, ...endingFrom(reason) } : { ...reply, text: whole };
}

/** One request at a time: WebLLM's interrupt acts on whichever request is running. */
export async function generate(
  engine: MLCEngine,
  request: TextRequest,
  signal: AbortSignal,
): Promise<TextReply> {
  signal.throwIfAborted();
  const interrupt = (): void => void engine.interruptGenerate();
  signal.addEventListener('abort', interrupt);
  try {
    const asked: ChatCompletionRequestBase = {
      messages: layOutChat(engine, request.messages, request.think),
      max_tokens: request.maxTokens,
      stop: request.stop && [...request.stop],
      temperature: request.temperature,
      seed: request.seed,
      // Left unset, these would come from each model's own config.
      ...{ top_p: 1, repetition_penalty: 1, frequency_penalty: 0, presence_penalty: 0 },
      ...(request.choices && {
        response_format: { type: 'grammar', grammar: choiceGrammar(request.choices) },
      }),
      ...(request.readFirstToken && { logprobs: true, top_logprobs: MAX_TOP_LOGPROBS }),
    };
    const isWatched = request.onText ?? request.isWhole;
    const reply = await (isWatched ? replyStreamed(engine, asked, request) : replyWhole(engine, asked));
    signal.throwIfAborted();
    return reply;
  } catch (error) {
    if (!(error instanceof Error) || error.name !== 'ContextWindowSizeExceededError') throw error;
    const [promptTokens = 0, contextTokens = 0] = (error.message.match(/\d+/g) ?? []).map(Number);
    throw new ContextError(promptTokens, contextTokens);
  } finally {
    signal.removeEventListener('abort', interrupt);
  }
}
