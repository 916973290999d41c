import { proxy, type Remote, wrap } from 'comlink';
import type { Command, CompareJob, Job, Accesses, Listener, SearchApi } from '../../../workers/search-api.ts';
import type { Comparison } from '../../compare/compare.ts';
import type { WebllmDescription } from '../../models/webllm/source.ts';
import type { SpeedResult } from '../../models/webllm/speed.ts';
import type { RunSettings } from '../../runs/run.ts';
import type { Options } from '../../search/options.ts';
import type { Grade, ProblemItem } from '../../tasks/task.ts';

interface Connection {
  worker: Worker;
  api: Remote<SearchApi>;
  /** Rejects when the worker is gone: Comlink would leave its calls pending for ever. */
  gone: Promise<never>;
  markGone: (reason: Error) => void;
}

/** Owns the search worker, and starts a new one whenever there is none. */
export class WorkerClient {
  private connection?: Connection;

  pendingDownload(model: WebllmDescription): Promise<{ bytes: number } | undefined> {
    return this.call((api) => api.pendingDownload(model));
  }

  clearCache(model: WebllmDescription): Promise<void> {
    return this.call((api) => api.clearCache(model));
  }

  run(job: Job, access: Accesses, onUpdate: Listener): Promise<void> {
    return this.follow(onUpdate, (api, listener) => api.run(job, access, listener));
  }

  compare(job: CompareJob, access: Accesses, onUpdate: Listener): Promise<Comparison> {
    return this.follow(onUpdate, (api, listener) => api.compare(job, access, listener));
  }

  measureSpeed(settings: RunSettings, onUpdate: Listener): Promise<SpeedResult | undefined> {
    return this.follow(onUpdate, (api, listener) => api.measureSpeed(settings, listener));
  }

  suggestTests(settings: RunSettings, access: Accesses, onUpdate: Listener): Promise<string[] | undefined> {
    return this.follow(onUpdate, (api, listener) => api.suggestTests(settings, access, listener));
  }

  readProblems(task: string, text: string, taskOptions: Options): Promise<ProblemItem[]> {
    return this.call((api) => api.readProblems(task, text, taskOptions));
  }

  grade(settings: RunSettings, problem: ProblemItem, answer: string): Promise<Grade> {
    return this.call((api) => api.grade(settings, problem, answer));
  }

  command(command: Command): void {
    void this.connection?.api.command(command);
  }

  /** Ends the worker and all its downloads. Pending calls reject with `reason`. */
  terminate(reason: Error): void {
    this.connection?.worker.terminate();
    this.connection?.markGone(reason);
    this.connection = undefined;
  }

  private call<Value>(send: (api: Remote<SearchApi>) => Promise<Value>): Promise<Value> {
    const { api, gone } = this.connect();
    return Promise.race([send(api), gone]);
  }

  /** Updates have a port of their own, so one may arrive after the call has ended. It is dropped. */
  private follow<Value>(
    onUpdate: Listener,
    send: (api: Remote<SearchApi>, listener: Listener) => Promise<Value>,
  ): Promise<Value> {
    let open = true;
    const listener: Listener = (update) => open && onUpdate(update);
    return this.call((api) => send(api, proxy(listener))).finally(() => (open = false));
  }

  private connect(): Connection {
    if (this.connection) return this.connection;
    const worker = new Worker(new URL('../../../workers/search.worker.ts', import.meta.url), {
      type: 'module',
    });
    let markGone: Connection['markGone'] = () => undefined;
    const gone = new Promise<never>((_, reject) => (markGone = reject));
    gone.catch(() => undefined);
    worker.addEventListener('error', ({ message }) => {
      this.terminate(
        new Error(`The search worker stopped: ${message || 'its script could not be loaded'}. Try again.`),
      );
    });
    return (this.connection = { worker, api: wrap<SearchApi>(worker), gone, markGone });
  }
}
