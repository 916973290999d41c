// The page's own search worker, with every forward pass reported. Passes are seen where both paths
// meet the model's program, so the product's own counts are not relied on.
import { MLCEngine } from '@mlc-ai/web-llm';
import type { Packed, Pipeline, Tensor } from '../../src/models/webllm/seam/private-types.ts';
import '../../workers/search.worker.ts';
import { now, PASS_CHANNEL, type PassNews } from './passes.ts';

/** Longer than a pass that has been planned could take to reach the GPU. */
const QUIET_MS = 300;
/** A decode pass has one token for each reply, and the fast path batches at most this many. */
const MOST_ROWS = 32;

const channel = new BroadcastChannel(PASS_CHANNEL);
const tell = (news: PassNews): void => channel.postMessage(news);
let lastPass: Promise<unknown> = Promise.resolve();

function watch(pipeline: Pipeline): void {
  const { embed } = pipeline;
  const gpu = pipeline.tvm.lib.webGPUContext;
  const watched: Packed = (tokens, ...rest) => {
    const [count = 0] = (tokens as Tensor).shape;
    const at = now();
    // A pass is encoded without a break from its embedding on, so this runs just after it.
    lastPass = Promise.resolve().then(async () => {
      tell({ type: 'queued', phase: count > MOST_ROWS ? 'prefill' : 'decode', at });
      gpu.flushCommands();
      await gpu.device.queue.onSubmittedWorkDone();
      tell({ type: 'finished', at: now() });
    });
    return embed(tokens, ...rest);
  };
  pipeline.embed = new Proxy(embed, { apply: (_embed, _this, values: unknown[]) => watched(...values) });
}

// eslint-disable-next-line @typescript-eslint/unbound-method -- it is called with its `this` below
const { reload } = MLCEngine.prototype;
MLCEngine.prototype.reload = async function (...values) {
  await reload.apply(this, values);
  (this as unknown as { loadedModelIdToPipeline: Map<string, Pipeline> }).loadedModelIdToPipeline.forEach(
    watch,
  );
};

channel.onmessage = async () => {
  for (let seen; seen !== lastPass;) {
    await (seen = lastPass);
    await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
  }
  tell({ type: 'idle' });
};
tell({ type: 'ready' });
