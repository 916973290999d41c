// Feeds one target, on a thread of its own so that a hang can be seen and ended.
import { parentPort, workerData } from 'node:worker_threads';
import { InputError } from '../../src/errors.ts';
import { Dice } from './dice.ts';
import { ACCEPTED, type Job, type Message, READ } from './protocol.ts';
import type { Target, Targets } from './target.ts';

/** Shorter times are mostly noise. */
const NOTICED_MS = 20;
const GROWTH = 4;
/** Between linear growth, which gives 4, and quadratic, which gives 16. */
const MAX_SLOWDOWN = 10;

const { job, counters } = workerData as { job: Job; counters: Int32Array };
const { TARGETS } = (await import(job.module)) as { TARGETS: Targets };
const target = TARGETS[job.target] as Target;
const post = (message: Message): void => parentPort?.postMessage(message);

/** `ms` is the processor's time, which a busy machine does not lengthen. */
async function attempt(index: number, stretch: number): Promise<{ accepted: boolean; ms: number }> {
  const input = target.make(new Dice(job.seed, index, stretch));
  const before = process.cpuUsage();
  let accepted = false;
  try {
    accepted = await target.read(input);
  } catch (error) {
    if (!(error instanceof InputError && error.message !== ''))
      post({
        type: 'failure',
        index,
        stretch,
        cause: (error instanceof Error && error.stack) || String(error),
      });
  }
  return { accepted, ms: process.cpuUsage(before).user / 1000 };
}

async function checkGrowth(index: number, ms: number): Promise<void> {
  const stretch = job.stretch * GROWTH;
  const { ms: longer } = await attempt(index, stretch);
  if (longer < ms * MAX_SLOWDOWN) return;
  const cause = `At ${GROWTH} times the length, its time grows from ${Math.round(ms)} to ${Math.round(longer)} ms.`;
  post({ type: 'failure', index, stretch: job.stretch, cause });
}

// Most refusals are exceptions, and a full stack costs more than the parse.
Error.stackTraceLimit = 3;
post({ type: 'ready' });
for (let index = job.from; index < job.from + job.count; index++) {
  const { accepted, ms } = await attempt(index, job.stretch);
  if (accepted) Atomics.add(counters, ACCEPTED, 1);
  if (job.stretch > 0 && ms > NOTICED_MS) await checkGrowth(index, ms);
  Atomics.add(counters, READ, 1);
}
post({ type: 'done' });
