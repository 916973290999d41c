import pLimit from 'p-limit';
import { InputError, quote } from '../../errors.ts';
import { FastPath } from '../fast/fast-path.ts';
import { countPasses, countPrompt, NO_WORK, type Workload } from '../fast/report.ts';
import { withLiveText } from '../live-text.ts';
import type { Model } from '../model.ts';
import type { TextModel } from '../text-model.ts';
import { type EngineOptions, hostedModel } from '../webllm/hosted.ts';
import { CpuRuntime } from './cpu-runtime.ts';
import { type BuiltInDescription, describeBuiltIn, VERSION } from './description.ts';
import { loadLlama } from './files.ts';
import { copyToWebllm, WEBLLM_SOURCE } from './on-webllm.ts';
import { specialistOver } from './responder.ts';
import { vocabulary } from './vocabulary.ts';

export interface BuiltInOptions extends EngineOptions {
  /** With `webllm`, the same weights run on WebGPU. The default is `cpu`, which works everywhere. */
  engine?: 'cpu' | 'webllm';
}

export interface BuiltInModel extends Model {
  /** The forward passes and tokens so far. Through WebLLM, `report()` has them. */
  readonly work?: Readonly<Workload>;
}

function onCpu({ onText }: EngineOptions): BuiltInModel {
  const work = { ...NO_WORK };
  let path: FastPath | undefined;
  async function ready(): Promise<FastPath> {
    const llama = await loadLlama();
    return (path ??= new FastPath(new CpuRuntime(llama), vocabulary, pLimit(1), (pass) =>
      countPasses(work, pass),
    ));
  }
  const text: TextModel = async (request, signal) => {
    const reply = await (await ready()).generate(request, signal);
    countPrompt(work, reply);
    return reply;
  };
  return {
    description: describeBuiltIn(),
    // One thread gains nothing from a batch.
    concurrency: 1,
    work,
    thinker: specialistOver(withLiveText(text, onText)),
    load: async () => void (await ready()),
  };
}

/** A small Llama that comes with Branchwork. It is a specialist in number puzzles, and cannot chat. */
export function builtInModel({ engine = 'cpu', ...options }: BuiltInOptions = {}): BuiltInModel {
  if (engine === 'cpu') return onCpu(options);
  if (engine !== 'webllm')
    throw new InputError(`The engine must be cpu or webllm, not ${quote(String(engine))}.`);
  const description = describeBuiltIn(true);
  return hostedModel(
    { description, source: WEBLLM_SOURCE, responderOver: specialistOver, beforeLoad: copyToWebllm },
    options,
  );
}

export function openBuiltIn({ version, engine }: BuiltInDescription, options: EngineOptions): Model {
  if (version === VERSION) return builtInModel({ ...options, engine });
  throw new InputError(
    `This run needs version ${version} of the built-in model, and this is version ${VERSION}.`,
  );
}
