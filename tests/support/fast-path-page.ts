// Runs in the browser, for tests/browser/fast-path.test.ts.
import pLimit from 'p-limit';
import { solve, startRun, webllmModel } from '../../src/index.ts';
import { withLiveText } from '../../src/models/live-text.ts';
import { PromptedResponder } from '../../src/models/prompted.ts';
import { generate, loadEngine } from '../../src/models/webllm/engine.ts';
import { FastPath } from '../../src/models/fast/fast-path.ts';
import { Seam, vocabularyOf, whyNotForkable } from '../../src/models/webllm/seam/seam.ts';
import { LoadedModel } from '../../src/models/webllm/loaded-model.ts';
import { describeWebllm } from '../../src/models/webllm/source.ts';
import { randomSource } from '../../src/search/random.ts';

const VOCABULARY = Array.from({ length: 512 }, (_, token) => token);
const never = new AbortController().signal;
const load = (source) => loadEngine(describeWebllm(source), () => undefined);
const pipelineOf = (engine) => [...engine.loadedModelIdToPipeline.values()][0];

let shared;
async function openFastPath(source, cacheTokens) {
  const engine = (shared ??= await load(source));
  const [seam, vocabulary] = [new Seam(engine, cacheTokens), vocabularyOf(engine)];
  return { engine, seam, vocabulary, fast: new FastPath(seam, vocabulary, pLimit(1), () => undefined) };
}

/** The forked sequence lacks its last token. */
const oneTokenOff = (fork) =>
  function (parent, child, length) {
    fork.call(this, parent, child, length - 1);
  };

/** Random batches of forks, decodes, prefills and trims. Each asks for logits, to be held against the plain path's. */
export async function wander(source, { seed, cacheTokens, rounds, longest, faulty }) {
  const { engine, seam, fast } = await openFastPath(source, cacheTokens);
  if (faulty) seam.fork = oneTokenOff(seam.fork);
  const random = randomSource(seed);
  const below = (limit) => Math.floor(random() * limit);
  const fresh = (count) => Array.from({ length: count }, () => 3 + below(500));
  const seen = [{ tokens: fresh(20), depth: 0 }];
  const answers = [];
  // Each round forks inside the last round's fork, beside its random moves.
  let [spine] = seen;
  for (let round = 0; round < rounds; round++) {
    const grown =
      spine.tokens.length < longest - 8 ? [...spine.tokens.slice(0, -1), ...fresh(2 + below(5))] : fresh(20);
    spine = { tokens: grown, depth: grown.length > 20 ? spine.depth + 1 : 0 };
    const others = Array.from({ length: below(4) }, () => {
      const { tokens } = seen[below(seen.length)];
      const kept = random() < 0.5 ? tokens : tokens.slice(0, 2 + below(tokens.length));
      return { tokens: [...kept, ...fresh([0, 1, 1, 19][below(4)])].slice(0, longest), depth: 0 };
    });
    const batch = [spine, ...others];
    const rows = await Promise.all(batch.map(({ tokens }) => fast.probe(tokens, { tokens: VOCABULARY })));
    answers.push(...batch.map(({ tokens }, row) => ({ tokens, logits: rows[row] })));
    seen.push(...batch);
    const [trimmed] = others;
    if (trimmed && !faulty && random() < 0.5)
      fast.cache.trim(trimmed.tokens, 1 + below(trimmed.tokens.length));
  }
  // With a full batch on one shared block, TVM changes to another attention kernel.
  const trunk = fresh(33);
  await fast.probe(trunk, { tokens: [] });
  const siblings = Array.from({ length: 32 }, (_, token) => [...trunk, token]);
  const rows = await Promise.all(siblings.map((tokens) => fast.probe(tokens, { tokens: VOCABULARY })));
  answers.push(...siblings.map((tokens, row) => ({ tokens, logits: rows[row] })));
  const { evictions } = fast.cache;
  fast.cache.clear();
  const leakedPages = seam.pages - seam.freePages();
  await engine.resetChat();
  let gap = 0;
  for (const { tokens, logits } of answers) {
    const plain = await seam.plainLogits(tokens);
    gap = Math.max(gap, ...logits.map((logit, token) => Math.abs(logit - plain[token])));
  }
  return { gap, evictions, leakedPages, depth: Math.max(...seen.map(({ depth }) => depth)) };
}

/** Rows that share a prompt and together fill the cache. Their last logits are held against the plain path's. */
export async function writeWide(source, { cacheTokens, rows, promptTokens, replyTokens }) {
  const { engine, seam, vocabulary } = await openFastPath(source, cacheTokens);
  const widths = [];
  const fast = new FastPath(seam, vocabulary, pLimit(1), (pass) => widths.push(pass.rows));
  const random = randomSource(1);
  const fresh = (length) => Array.from({ length }, () => 3 + Math.floor(random() * 500));
  const prompt = fresh(promptTokens);
  const written = Array.from({ length: rows }, (_, row) => [...prompt, 3 + row, ...fresh(replyTokens - 1)]);
  await Promise.all(written.map((tokens) => fast.probe(tokens.slice(0, -1), { tokens: [] })));
  const logits = await Promise.all(written.map((tokens) => fast.probe(tokens, { tokens: VOCABULARY })));
  const { evictions } = fast.cache;
  fast.cache.clear();
  await engine.resetChat();
  let gap = 0;
  for (const row of [0, rows - 1]) {
    const plain = await seam.plainLogits(written[row]);
    gap = Math.max(gap, ...logits[row].map((logit, token) => Math.abs(logit - plain[token])));
  }
  return { gap, evictions, lastWidth: widths.at(-1) };
}

export async function cacheBytesFor(source, cacheTokens) {
  return (await openFastPath(source, cacheTokens)).seam.cacheBytes;
}

export async function onBothPaths(source, requests) {
  const { engine, fast } = await openFastPath(source, 4096);
  const quick = await Promise.all(requests.map((request) => fast.generate(request, never)));
  const plain = [];
  for (const request of requests) plain.push(await generate(engine, request, never));
  return { quick, plain };
}

/** The request is made three times, and the second ends after its first line. */
export async function endEarlyInPublic(source, request) {
  const { engine } = await openFastPath(source, 4096);
  const replies = [];
  for (const isWhole of [undefined, () => true, () => false])
    replies.push(await generate(engine, { ...request, isWhole }, never));
  return replies;
}

/** How often the GPU draws each token, and how often it should. */
export async function drawMany(source, temperature, count) {
  const { seam } = await openFastPath(source, 64);
  const tokens = [40, 41, 42];
  const weights = [...(await seam.plainLogits(tokens))].map((logit) => Math.exp(logit / temperature));
  const total = weights.reduce((sum, weight) => sum + weight);
  const random = randomSource(1);
  const probes = Array.from({ length: count }, () => ({ temperature, seed: Math.floor(random() * 2 ** 31) }));
  seam.add(1);
  const drawn = (await seam.forward([{ sequence: 1, tokens, probes }])).flat();
  return weights.map((weight, token) => ({
    expected: (count * weight) / total,
    drawn: drawn.filter((one) => one === token).length,
  }));
}

/** The likeliest tokens and their logits, as the GPU picks them out and as all the logits have them. */
export async function readLikeliest(source, likeliest) {
  const { seam } = await openFastPath(source, 64);
  const tokens = [40, 41, 42];
  const expected = [...(await seam.plainLogits(tokens)).entries()]
    .sort((a, b) => b[1] - a[1])
    .slice(0, likeliest);
  seam.add(1);
  const [read] = await seam.forward([{ sequence: 1, tokens, probes: [{ likeliest }] }]);
  return { expected, read };
}

const GAME = { task: 'game24', problem: '5 10 12 11' };

export async function fiftySearches(source) {
  const [live, { createBuffer }, { destroy }] = [new Set(), GPUDevice.prototype, GPUBuffer.prototype];
  GPUDevice.prototype.createBuffer = function (...values) {
    const buffer = createBuffer.apply(this, values);
    // WebLLM pools these few bytes, one for each shader run of the busiest pass so far.
    if (buffer.usage !== (GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST)) live.add(buffer);
    return buffer;
  };
  GPUBuffer.prototype.destroy = function () {
    live.delete(this);
    destroy.call(this);
  };
  const loaded = await LoadedModel.open(() => load(source), true, 1024);
  const text = (request, signal) => loaded.generate(request, signal);
  const model = {
    description: { kind: 'custom', name: 'rig' },
    concurrency: 64,
    thinker: (...parts) => new PromptedResponder(text, ...parts),
  };
  const [statuses, buffers] = [[], []];
  for (let seed = 0; seed < 50; seed++) {
    const method = ['tot-bfs', 'self-consistency', 'repeated-sampling'][seed % 3];
    const cancelled = seed % 4 === 0;
    const handle = startRun({
      ...GAME,
      method,
      seed,
      model,
      options: { maxTokens: 4 },
      budget: { steps: cancelled ? 500 : 9 },
    });
    const { passes } = loaded.work;
    while (cancelled && loaded.work.passes < passes + 2)
      await new Promise((resolve) => setTimeout(resolve, 1));
    if (cancelled) handle.stop();
    statuses.push((await handle.result).status);
    await loaded.report();
    buffers.push(live.size);
  }
  const full = await loaded.report();
  await loaded.reset();
  const emptied = await loaded.report();
  await loaded.unload();
  return { statuses, buffers, full, emptied };
}

export async function tooLongThenShort(source, options) {
  const model = webllmModel({ ...source, ...options });
  const ask = (system) =>
    solve({
      ...GAME,
      method: 'direct',
      options: { maxTokens: 3 },
      prompts: { direct: { system, examples: [] } },
      model,
    });
  const runs = [await ask('7 '.repeat(5000)), await ask('Go.')];
  const report = await model.report();
  await model.unload();
  return { errors: runs.map(({ error }) => error ?? null), report };
}

export async function withFaultyFork(source) {
  const { fork } = Seam.prototype;
  Seam.prototype.fork = oneTokenOff(fork);
  const model = webllmModel(source);
  const run = await solve({ ...GAME, budget: { steps: 2 }, model }).finally(
    () => (Seam.prototype.fork = fork),
  );
  const report = await model.report();
  await model.unload();
  return { status: run.status, report };
}

export async function obstacles(source) {
  const { engine } = await openFastPath(source, 64);
  const pipeline = pipelineOf(engine);
  const without = { getFunction: () => pipeline.tvm.getGlobalFunc('absent') };
  return [{}, { kvStateKind: 'hybrid' }, { slidingWindowSize: 512 }, { vm: without }].map((change) => {
    const altered = { loadedModelIdToPipeline: new Map([['', { ...pipeline, ...change }]]) };
    return whyNotForkable(altered) ?? null;
  });
}

/** Each path's reply to each request, unwatched and watched, with the texts that were shown. */
export async function watchBothPaths(source, requests) {
  const { engine, fast } = await openFastPath(source, 4096);
  const results = [];
  for (const ask of [(asked) => fast.generate(asked, never), (asked) => generate(engine, asked, never)]) {
    for (const request of requests) {
      const shown = [];
      fast.cache.clear();
      const plain = await ask(request);
      fast.cache.clear();
      const watched = await withLiveText(ask, ({ text }) => shown.push(text))(request, never);
      results.push({ plain, watched, shown });
    }
  }
  return results;
}

/** Stops a prompt of three chunks on the public API, in a task after the first chunk was queued. */
export async function stopLongPrompt(source, short) {
  const { engine } = await openFastPath(source, 4096);
  const loaded = await LoadedModel.open(async () => engine, false);
  const before = await loaded.generate(short, never);
  const [pipeline, stopper] = [pipelineOf(engine), new AbortController()];
  const { embed } = pipeline;
  let passes = 0;
  pipeline.embed = (...values) => {
    passes++;
    setTimeout(() => stopper.abort());
    return embed(...values);
  };
  const long = { ...short, messages: [{ role: 'user', content: '7'.repeat(2500) }] };
  const ending = await loaded.generate(long, stopper.signal).catch(({ name }) => name);
  pipeline.embed = embed;
  return { ending, passes, before, after: await loaded.generate(short, never) };
}
