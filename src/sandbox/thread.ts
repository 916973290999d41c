// One face for a Web Worker and for Node's worker_threads.
import type { Job, Report } from './protocol.ts';

export interface Thread {
  post(job: Job): void;
  /** Replaces the earlier listeners. */
  listen(onReport: (report: Report) => void, onCrash: (reason: string) => void): void;
  terminate(): void;
}

type NodeThreads = typeof import('node:worker_threads');

function startNodeThread(threads: NodeThreads): Thread {
  // In a variable, so that bundlers for the browser do not copy the file as an asset.
  const file = '../../workers/sandbox.worker.js';
  const worker = new threads.Worker(new URL(file, import.meta.url), {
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

function startWebThread(): Thread {
  const worker = new Worker(new URL('../../workers/sandbox.worker.js', import.meta.url), { type: 'module' });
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

export function startThread(): Thread {
  // Unlike an import, this leaves bundlers for the browser nothing to resolve.
  const threads = globalThis.process?.getBuiltinModule?.('node:worker_threads');
  return threads ? startNodeThread(threads) : startWebThread();
}
