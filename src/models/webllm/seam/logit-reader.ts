import type { Probe } from '../../fast/runtime.ts';
import { likeliestOf } from '../../fast/sampling.ts';

const WORKGROUP = 64;
const WORDS_A_JOB = 6;
/** A draw is split among this many threads. */
const JOBS_A_DRAW = 256;

// Adding Gumbel noise and taking the largest draws from the softmax, with no sort and no barrier.
const SHADER = /* wgsl */ `
struct Job { row: u32, first: u32, end: u32, stride: u32, seed: u32, temperature: f32 }
struct Best { score: f32, token: u32 }
@group(0) @binding(0) var<storage, read> logits: array<f32>;
@group(0) @binding(1) var<storage, read> jobs: array<Job>;
@group(0) @binding(2) var<storage, read_write> results: array<Best>;

fn scramble(value: u32) -> u32 {
  var bits = (value ^ (value >> 16u)) * 0x85ebca6bu;
  bits = (bits ^ (bits >> 13u)) * 0xc2b2ae35u;
  return bits ^ (bits >> 16u);
}

fn gumbel(seed: u32, token: u32) -> f32 {
  let chance = min((f32(scramble(seed + scramble(token))) + 0.5) / 4294967296.0, 0.999999);
  // A GPU's log is too coarse near 1, which is where the rare large draws come from.
  let series = chance * (1.0 + chance * (0.5 + chance / 3.0));
  return -log(select(-log(1.0 - chance), series, chance < 0.02));
}

@compute @workgroup_size(${WORKGROUP})
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&jobs)) { return; }
  let job = jobs[id.x];
  var best = Best(-3.0e38, job.first);
  for (var token = job.first; token < job.end; token += job.stride) {
    var score = logits[job.row + token];
    if (job.temperature > 0.0) { score += job.temperature * gumbel(job.seed, token); }
    if (score > best.score) { best = Best(score, token); }
  }
  results[id.x] = best;
}`;

/** Rows of f32 logits in a GPU buffer. */
export interface Logits {
  buffer: GPUBuffer;
  byteOffset: number;
  vocabulary: number;
}

/** Reads what probes ask for, so that whole rows of logits never leave the GPU. */
export class LogitReader {
  private readonly pipeline: GPUComputePipeline;
  private buffers?: Record<'jobs' | 'results' | 'staging', GPUBuffer>;

  constructor(private readonly device: GPUDevice) {
    const module = device.createShaderModule({ code: SHADER });
    this.pipeline = device.createComputePipeline({ layout: 'auto', compute: { module } });
  }

  /** Submits its work before it returns, so the logits may be freed at once. One read at a time. */
  async read(logits: Logits, probesByRow: readonly Probe[][]): Promise<number[][]> {
    const words: number[] = [];
    // A job gives only its best token. The commonest tokens are neighbours, so neighbours go to different jobs.
    const stride = Math.min(JOBS_A_DRAW, logits.vocabulary);
    const temperature = new Float32Array(1);
    const temperatureBits = new Uint32Array(temperature.buffer);
    const spans = probesByRow.flatMap((probes, index) => {
      const row = logits.byteOffset / 4 + index * logits.vocabulary;
      return probes.map((probe) => {
        const start = words.length / WORDS_A_JOB;
        if ('tokens' in probe) {
          for (const token of probe.tokens) words.push(row, token, token + 1, 1, 0, 0);
        } else {
          const drawn = 'seed' in probe ? probe : { temperature: 0, seed: 0 };
          temperature[0] = drawn.temperature;
          for (let first = 0; first < stride; first++)
            words.push(row, first, logits.vocabulary, stride, drawn.seed, ...temperatureBits);
        }
        return { probe, start, end: words.length / WORDS_A_JOB };
      });
    });
    if (words.length === 0) return this.device.queue.onSubmittedWorkDone().then(() => []);
    const results = await this.run(logits.buffer, Uint32Array.from(words));
    const [scores, tokens] = [new Float32Array(results), new Uint32Array(results)];
    return spans.map(({ probe, start, end }) => {
      const found = Array.from({ length: end - start }, (_, job): [number, number] => [
        tokens[2 * (start + job) + 1] ?? 0,
        scores[2 * (start + job)] ?? NaN,
      ]);
      if ('tokens' in probe) return found.map(([, score]) => score);
      return 'likeliest' in probe ? likeliestOf(found, probe.likeliest) : likeliestOf(found, 1).slice(0, 1);
    });
  }

  private async run(logits: GPUBuffer, words: Uint32Array<ArrayBuffer>): Promise<ArrayBuffer> {
    const { device, pipeline } = this;
    const count = words.length / WORDS_A_JOB;
    const { jobs, results, staging } = this.buffersFor(words.byteLength);
    device.queue.writeBuffer(jobs, 0, words);
    const bound = [{ buffer: logits }, { buffer: jobs, size: words.byteLength }, { buffer: results }];
    const entries = bound.map((resource, binding) => ({ binding, resource }));
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.dispatchWorkgroups(Math.ceil(count / WORKGROUP));
    pass.end();
    encoder.copyBufferToBuffer(results, 0, staging, 0, 8 * count);
    device.queue.submit([encoder.finish()]);
    await staging.mapAsync(GPUMapMode.READ, 0, 8 * count);
    const copy = staging.getMappedRange(0, 8 * count).slice(0);
    staging.unmap();
    return copy;
  }

  private buffersFor(bytes: number): NonNullable<LogitReader['buffers']> {
    if (this.buffers && this.buffers.jobs.size >= bytes) return this.buffers;
    for (const buffer of Object.values(this.buffers ?? {})) buffer.destroy();
    const make = (usage: number): GPUBuffer => this.device.createBuffer({ size: 2 * bytes, usage });
    const { STORAGE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
    return (this.buffers = {
      jobs: make(STORAGE | COPY_DST),
      results: make(STORAGE | COPY_SRC),
      staging: make(MAP_READ | COPY_DST),
    });
  }
}
