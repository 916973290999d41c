import { proxy, type Remote, wrap } from 'comlink';
import type { Command, Listener, SearchApi } from '../../../workers/search-api.ts';

type Api = { [Part in keyof SearchApi]: Remote<SearchApi[Part]> };

interface Connection {
  worker: Worker;
  api: Api;
  /** Rejects when the worker is gone: Comlink would leave its calls pending for ever. */
  gone: Promise<never>;
  markGone: (reason: Error) => void;
}

/** Owns the search worker, and starts a new one whenever there is none. */
export class WorkerClient {
  private connection?: Connection;

  get isStarted(): boolean {
    return this.connection !== undefined;
  }

  command(command: Command): void {
    void this.connection?.api.job.command(command);
  }

  /** Ends the worker and all its downloads. Pending calls reject with `reason`. */
  terminate(reason: Error): void {
    this.connection?.worker.terminate();
    this.connection?.markGone(reason);
    this.connection = undefined;
  }

  call<Value>(send: (api: Api) => Promise<Value>): Promise<Value> {
    const { api, gone } = this.connect();
    return Promise.race([send(api), gone]);
  }

  /** Updates have a port of their own, so one may arrive after the call has ended. It is dropped. */
  follow<Value>(onUpdate: Listener, send: (api: Api, listener: Listener) => Promise<Value>): Promise<Value> {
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
    return (this.connection = { worker, api: wrap<SearchApi>(worker) as unknown as Api, gone, markGone });
  }
}
