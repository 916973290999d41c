import { Worker } from 'node:worker_threads';
import { ACCEPTED, type Failure, type Job, type Message, READ } from './protocol.ts';

export interface Tally {
  read: number;
  accepted: number;
  failures: Failure[];
}

// Node 20 does not pass a loader on to a thread.
const START = `import('tsx/esm/api').then(({ register }) => {
  register();
  return import(${JSON.stringify(new URL('worker.ts', import.meta.url).href)});
})`;

/** Runs a job, and ends it at the first input that is still being read after `hangMs` of the processor's time. */
export async function fuzz(job: Job, hangMs: number): Promise<Tally> {
  const counters = new Int32Array(new SharedArrayBuffer(8));
  const worker = new Worker(START, { eval: true, execArgv: [], workerData: { job, counters } });
  const failures: Failure[] = [];
  let watch: ReturnType<typeof setInterval> | undefined;
  try {
    await new Promise<void>((resolve, reject) => {
      let [seen, since] = [-1, process.cpuUsage()];
      function abandon(cause: string): void {
        failures.push({ index: job.from + Atomics.load(counters, READ), stretch: job.stretch, cause });
        resolve();
      }
      function look(): void {
        const read = Atomics.load(counters, READ);
        if (read !== seen) [seen, since] = [read, process.cpuUsage()];
        else if (process.cpuUsage(since).user / 1000 > hangMs) abandon('It hangs.');
      }
      worker.on('message', (message: Message) => {
        if (message.type === 'failure') failures.push(message);
        else if (message.type === 'ready') watch = setInterval(look, hangMs / 4);
        else resolve();
      });
      worker.on('error', (error) => (watch ? abandon(`It ended the thread: ${error.stack}`) : reject(error)));
      worker.on('exit', () => abandon('It waits for a promise that never settles.'));
    });
    return {
      read: Atomics.load(counters, READ),
      accepted: Atomics.load(counters, ACCEPTED),
      failures: [...failures],
    };
  } finally {
    clearInterval(watch);
    await worker.terminate();
  }
}
