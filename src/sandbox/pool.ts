import pLimit from 'p-limit';
import { clipped, messageOf } from '../errors.ts';
import { announceLoad } from './loading.ts';
import type { JobEnding, Job, Report } from './protocol.ts';
import type { ScriptResult, Sandbox, SandboxLimits } from './sandbox.ts';
import { type Runner, startThread, type Thread } from './thread.ts';

/** With two, an endless loop does not hold up other checks. More would take cores from the model. */
const WORKERS = 2;
/** From a runner's last word. Long enough to fetch an interpreter over a slow line, or to load it on a busy machine. */
const START_SECONDS = 120;
/** A runner stops most scripts itself, and then says how far they got. This leaves it time to. */
const GRACE_SECONDS = 1;
/** A runner that counts work needs the clock only as a backstop, which a busy machine should never reach. */
const backstopFor = (seconds: number): number => 30 * (1 + seconds);

type Ended = Extract<Report, { type: 'ended' }>;

const cannotStart = (reason: string): Error => new Error(`The sandbox could not start: ${reason}.`);

function resultOf(ending: JobEnding, { seconds, megabytes }: SandboxLimits): ScriptResult {
  if (ending.type === 'value')
    return { value: ending.json === undefined ? undefined : JSON.parse(ending.json) };
  const { kind, thrown = 'The code threw.', lacking, progress } = ending;
  const message = {
    time: `It ran for more than ${seconds} s.`,
    memory: `It needed more than ${megabytes} MB of memory.`,
    stack: 'It recursed too deeply.',
    error: thrown,
    withheld:
      lacking === undefined
        ? `It was stopped after ${backstopFor(seconds)} s by the clock, with work left to spend.`
        : `It needs ${clipped(lacking, 100)}, which the sandbox lacks.`,
  }[kind];
  return { fault: { kind, message, ...(progress !== undefined && { progress }) } };
}

function runOn(thread: Thread, job: Job): Promise<Ended> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  function after(seconds: number, act: () => void): void {
    clearTimeout(timer);
    // If this thread was itself held up, a report may be waiting. The second timer lets it in first.
    timer = setTimeout(() => (timer = setTimeout(act, 50)), seconds * 1000);
  }

  let loading = false;
  function endLoad(): void {
    if (loading) announceLoad(undefined);
    loading = false;
  }

  return new Promise<Ended>((resolve, reject) => {
    let started = false;
    const awaitStart = (): void =>
      after(START_SECONDS, () => reject(cannotStart(`it was not ready after ${START_SECONDS} s`)));
    const abandon = (ending: JobEnding): void => resolve({ type: 'ended', ending, reusable: false });
    thread.listen(
      (report) => {
        if (report.type === 'ended') return resolve(report);
        if (report.type === 'unavailable') return reject(cannotStart(report.reason));
        if (report.type === 'loading') {
          loading = true;
          announceLoad({ name: report.name, fraction: report.fraction });
          return awaitStart();
        }
        endLoad();
        started = true;
        const { seconds } = job.limits;
        if (report.metered) after(backstopFor(seconds), () => abandon({ type: 'fault', kind: 'withheld' }));
        else after(seconds + GRACE_SECONDS, () => abandon({ type: 'fault', kind: 'time' }));
      },
      (reason) =>
        started
          ? abandon({ type: 'fault', kind: 'error', thrown: `It crashed the sandbox: ${reason}.` })
          : reject(cannotStart(reason)),
    );
    awaitStart();
    thread.post(job);
  }).finally(() => {
    clearTimeout(timer);
    endLoad();
  });
}

/** Runs at most `size` scripts at once, on workers that start when needed. The rest wait, at no cost to their time. */
export function pooledSandbox(start: () => Thread, size: number): Sandbox {
  const inTurn = pLimit(size);
  const idle: Thread[] = [];

  function takeThread(): Thread {
    try {
      return idle.pop() ?? start();
    } catch (error) {
      throw cannotStart(messageOf(error));
    }
  }

  async function run(job: Job): Promise<ScriptResult> {
    const thread = takeThread();
    let ended: Ended | undefined;
    try {
      ended = await runOn(thread, job);
      return resultOf(ended.ending, job.limits);
    } finally {
      if (ended?.reusable) idle.push(thread);
      else thread.terminate();
    }
  }

  return { evaluate: (script, limits) => inTurn(run, { script, limits }) };
}

export const sandboxOf = (runner: Runner, workers = WORKERS): Sandbox =>
  pooledSandbox(() => startThread(runner), workers);
