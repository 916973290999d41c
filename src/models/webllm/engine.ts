// The one module that imports WebLLM. It is large, so it is only ever loaded on demand.
import {
  type ChatCompletionRequestBase,
  type CompletionUsage,
  MLCEngine,
  type ModelRecord,
  prebuiltAppConfig,
} from '@mlc-ai/web-llm';
import { ContextError, messageOf, ModelError, quote } from '../../errors.ts';
import { choiceGrammar } from '../choice-grammar.ts';
import type { TextReply, TextRequest } from '../text-model.ts';
import { findEntry, variantId } from './catalog.ts';
import { folderAt } from './folder-address.ts';
import { probeGpu } from './gpu.ts';
import type { WebllmDescription } from './source.ts';
import { checkFolderIsStored, holdingFiles, type ModelFiles } from './stored.ts';

export interface LoadProgress {
  phase: 'starting' | 'downloading' | 'reading' | 'compiling';
  /** Of this phase, from 0 to 1. */
  fraction: number;
}

const PHASES: [start: string, phase: LoadProgress['phase']][] = [
  ['Fetching param cache', 'downloading'],
  ['Loading model from cache', 'reading'],
  ['Loading GPU shader', 'compiling'],
  ['Finish loading', 'compiling'],
];
const MAX_TOP_LOGPROBS = 5;
// As for the prebuilt models. WebLLM would allocate a config's whole window, often gigabytes, and
// refuses a config that sets both sizes.
const OWN_MODEL_WINDOW = { context_window_size: 4096, sliding_window_size: -1 };

async function findRecord({ model, library }: WebllmDescription): Promise<ModelRecord> {
  const gpu = await probeGpu();
  if (!gpu.available) throw new ModelError(`${gpu.reason} Use an endpoint or the blind model instead.`);
  if (library !== undefined)
    return { model, model_id: model, model_lib: library, overrides: OWN_MODEL_WINDOW };
  const entry = findEntry(model);
  const id = entry?.id === model ? variantId(entry, gpu.f16) : model;
  const record = prebuiltAppConfig.model_list.find(({ model_id }) => model_id === id);
  if (!record) throw new ModelError(`WebLLM has no model called ${quote(model, 80)}.`);
  // Most of WebLLM's f16 records don't declare that they need the feature.
  if (/q\df16/.test(id) && !gpu.f16)
    throw new ModelError(`${id} needs shader-f16, which this adapter lacks. Use its f32 form.`);
  return record;
}

const filesIn = ({ model, model_lib }: ModelRecord): ModelFiles => ({
  folder: model.endsWith('/') ? model : `${model}/resolve/main/`,
  library: model_lib,
});

export const findFiles = async (description: WebllmDescription): Promise<ModelFiles> =>
  filesIn(await findRecord(description));

function explainLoadFailure(error: unknown, { model, model_lib }: ModelRecord): ModelError {
  const name = error instanceof Error ? error.name : '';
  const hints: Record<string, string> = {
    QuotaExceededError: 'The browser has too little storage for it; private windows have least.',
    DeviceLostError: 'The GPU gave up, most likely for lack of memory. Try a smaller model.',
    CompileError: `${model_lib} is not a WebAssembly model library.`,
  };
  const hint =
    hints[name] ??
    (folderAt(model)
      ? 'Check that its library was compiled for these weights, and for WebLLM 0.2.86.'
      : `Check the connection, and that ${model} and ${model_lib} can be reached.`);
  return new ModelError(`The model could not be loaded. ${hint} (${messageOf(error)})`, { cause: error });
}

export async function loadEngine(
  description: WebllmDescription,
  onProgress: (progress: LoadProgress) => void,
  signal?: AbortSignal,
): Promise<MLCEngine> {
  const record = await findRecord(description);
  await checkFolderIsStored(description);
  const engine = new MLCEngine({
    appConfig: { model_list: [record] },
    initProgressCallback({ text, progress }) {
      // `unload` stops only the fetches under way, so this stops the ones that would follow.
      signal?.throwIfAborted();
      onProgress({
        phase: PHASES.find(([start]) => text.startsWith(start))?.[1] ?? 'starting',
        fraction: progress,
      });
    },
  });
  const cancel = (): void => void engine.unload();
  signal?.addEventListener('abort', cancel);
  try {
    signal?.throwIfAborted();
    await holdingFiles(filesIn(record).folder, () => engine.reload(record.model_id));
    // A cancelled `reload` may resolve with no model.
    signal?.throwIfAborted();
    return engine;
  } catch (error) {
    await engine.unload();
    signal?.throwIfAborted();
    throw explainLoadFailure(error, record);
  } finally {
    signal?.removeEventListener('abort', cancel);
  }
}

function usageFrom(usage?: CompletionUsage): TextReply['usage'] {
  return (
    usage && {
      generatedTokens: usage.completion_tokens,
      promptTokens: usage.prompt_tokens,
      computedPromptTokens: usage.prompt_tokens,
    }
  );
}

async function replyWhole(engine: MLCEngine, asked: ChatCompletionRequestBase): Promise<TextReply> {
  const { choices, usage } = await engine.chat.completions.create({ ...asked, stream: false });
  const [choice] = choices;
  return {
    text: choice?.message.content ?? '',
    cutOff: choice?.finish_reason === 'length',
    usage: usageFrom(usage),
    firstTokens: choice?.logprobs?.content?.[0]?.top_logprobs,
  };
}

async function replyStreamed(
  engine: MLCEngine,
  asked: ChatCompletionRequestBase,
  onText: (text: string) => void,
): Promise<TextReply> {
  const reply: TextReply = { text: '', cutOff: false };
  const chunks = await engine.chat.completions.create({
    ...asked,
    stream: true,
    stream_options: { include_usage: true },
  });
  for await (const { choices, usage } of chunks) {
    // The deltas don't add up to the reply: they keep the start of a stop string, and can garble a character.
    reply.text = await engine.getMessage();
    reply.cutOff ||= choices[0]?.finish_reason === 'length';
    reply.usage = usageFrom(usage);
    onText(reply.text);
  }
  return reply;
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
      messages: request.messages,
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
    const { onText } = request;
    const reply = await (onText ? replyStreamed(engine, asked, onText) : replyWhole(engine, asked));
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
