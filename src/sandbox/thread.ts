// One face for a Web Worker and for Node's worker_threads.
import type { Job, Report } from './protocol.ts';

export interface Thread {
  post(job: Job): void;
  /** Replaces the earlier listeners. */
  listen(onReport: (report: Report) => void, onCrash: (reason: string) => void): void;
  terminate(): void;
}

/** A worker that runs scripts of one language, and speaks as `protocol.ts` says. Its file is named `*.worker.js`. */
export interface Runner {
  /** Bundlers find the file only in `new Worker(new URL('…', import.meta.url), { type: 'module' })`, written out. */
  startInBrowser(): Worker;
  fileInNode(): URL;
}

type NodeThreads = typeof import('node:worker_threads');

function startNodeThread(threads: NodeThreads, file: URL): Thread {
  const worker = new threads.Worker(file, {
    // The caller's flags, such as --input-type or a TypeScript loader, would break or slow the start.
    execArgv: [],
    env: {},
    resourceLimits: { stackSizeMb: 16 },
  });
  let listeners: Parameters<Thread['listen']> | undefined;
  worker.on('message', (report: Report) => listeners?.[0](report));
  worker.on('error', (error) => listeners?.[1](error.message));
  worker.on('exit', () => listeners?.[1]('its thread ended'));
  // While a job runs, the timer of its deadline keeps the process alive.
  worker.unref();
  return {
    post: (job) => worker.postMessage(job),
    listen: (...given) => (listeners = given),
    terminate: () => void worker.terminate(),
  };
}

function startWebThread(worker: Worker): Thread {
  return {
    post: (job) => worker.postMessage(job),
    listen(onReport, onCrash) {
      worker.onmessage = ({ data }: MessageEvent<Report>) => onReport(data);
      worker.onerror = (event) => {
        // Otherwise it would also count as an error of the worker that owns this one.
        event.preventDefault();
        onCrash(event.message || 'its worker did not load');
      };
    },
    terminate: () => worker.terminate(),
  };
}

export function startThread(runner: Runner): Thread {
  // Unlike an import, this leaves bundlers for the browser nothing to resolve.
  const threads = globalThis.process?.getBuiltinModule?.('node:worker_threads');
  return threads ? startNodeThread(threads, runner.fileInNode()) : startWebThread(runner.startInBrowser());
}
