// Runs in the browser, for tests/browser/weights-and-text.test.ts.
import pLimit from 'p-limit';
import { builtInModel, solve, webllmModel } from '../../src/index.ts';
import { copyToWebllm, WEBLLM_SOURCE } from '../../src/models/built-in/on-webllm.ts';
import { FastPath } from '../../src/models/fast/fast-path.ts';
import { loadEngine } from '../../src/models/webllm/engine.ts';
import { LoadedModel } from '../../src/models/webllm/loaded-model.ts';
import { Seam, vocabularyOf } from '../../src/models/webllm/seam/seam.ts';
import { describeWebllm } from '../../src/models/webllm/source.ts';

const never = new AbortController().signal;

/** For each prompt, WebLLM's tokens, and its logits on the plain path and the fast one. */
export async function builtInLogits(prompts) {
  await copyToWebllm();
  const engine = await loadEngine(WEBLLM_SOURCE, () => undefined);
  const [seam, vocabulary] = [new Seam(engine, 256), vocabularyOf(engine)];
  const results = [];
  for (const content of prompts) {
    const tokens = vocabulary.encodeChat([{ role: 'user', content }]);
    results.push({ tokens, plain: [...(await seam.plainLogits(tokens))] });
  }
  const path = new FastPath(seam, vocabulary, pLimit(1), () => undefined);
  for (const result of results)
    result.fast = await path.probe(result.tokens, { tokens: [...result.plain.keys()] });
  await engine.unload();
  return results;
}

export async function builtInSearch(options, request) {
  const model = builtInModel(options);
  const { error, events } = await solve({ ...request, model });
  const path = (await model.report?.())?.path;
  await model.unload?.();
  return { error, path, calls: events.flatMap(({ calls = [] }) => calls) };
}

let rigEngine;

/** For each request, the text that the tokenizer was handed. With `thinks`, it takes `<think>` for one token. */
export async function tokenizerInput(source, requests, { fastPath, thinks }) {
  const engine = (rigEngine ??= await loadEngine(describeWebllm(source), () => undefined));
  const loaded = await LoadedModel.open(async () => engine, fastPath, 1024);
  const [{ tokenizer }] = engine.loadedModelIdToPipeline.values();
  const encode = tokenizer.encode.bind(tokenizer);
  let seen;
  tokenizer.encode = (text) => {
    if (text === '<think>') return thinks ? Int32Array.of(3) : encode(text);
    seen.push(text);
    return encode(text);
  };
  const inputs = [];
  for (const request of requests) {
    inputs.push((seen = []));
    await loaded.generate({ maxTokens: 1, temperature: 0, seed: 1, ...request }, never);
  }
  await loaded.reset();
  tokenizer.encode = encode;
  return inputs;
}

export const thinkingError = (source) =>
  webllmModel({ ...source, thinking: true })
    .load()
    .catch(({ message }) => message);
