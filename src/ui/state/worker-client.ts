import { proxy, type Remote, wrap } from 'comlink';
import type { Command, Listener, LoadListener } from '../../../workers/api/job.ts';
import type { SearchApi } from '../../../workers/search-api.ts';

type Api = { [Part in keyof SearchApi]: Remote<SearchApi[Part]> };
export type Send<Value, Update> = (api: Api, listener: Listener<Update>) => Promise<Value>;

const PING_SECONDS = 5;
/** Reading a large file, or replaying a long run, holds a sound worker for many seconds. */
const HUNG_SECONDS = 60;
const STOP_SECONDS = 10;

interface Connection {
  worker: Worker;
  api: Api;
  /** Calls and commands wait for it alike, and so keep their order. */
  ready: Promise<void>;
  /** Rejects each call under way: Comlink would leave those of a dead worker pending for ever. */
  pending: Set<(reason: Error) => void>;
  pingTimer: ReturnType<typeof setInterval>;
}

/** Owns the search worker, ends one that has died or hangs, and starts a new one whenever there is none. */
export class WorkerClient {
  /** Gives a new worker what the last one held, before any call. It must not reject. */
  prepare: (api: Api) => Promise<void> = () => Promise.resolve();
  private connection?: Connection;
  private job?: { deadline?: ReturnType<typeof setTimeout> };

  constructor(private readonly onLoad?: LoadListener) {}

  get isStarted(): boolean {
    return this.connection !== undefined;
  }

  command(command: Command): void {
    const { connection, job } = this;
    void connection?.ready.then(() => connection.api.job.command(command));
    if (command !== 'stop' || !connection || !job) return;
    // A worker that waits on a hung GPU still answers pings.
    job.deadline ??= setTimeout(
      () => this.giveUp(connection, `it had not obeyed Stop after ${STOP_SECONDS} seconds`),
      STOP_SECONDS * 1000,
    );
  }

  /** Ends the worker and all its downloads. Pending calls reject with `reason`. */
  terminate(reason: Error): void {
    if (!this.connection) return;
    const { worker, pending, pingTimer } = this.connection;
    this.connection = undefined;
    worker.terminate();
    clearInterval(pingTimer);
    this.onLoad?.(undefined);
    for (const reject of pending) reject(reason);
  }

  call<Value>(send: (api: Api) => Promise<Value>): Promise<Value> {
    const { api, ready, pending } = (this.connection ??= this.connect());
    return new Promise((resolve, reject) => {
      void ready
        .then(() => send(api))
        .then(resolve, reject)
        .finally(() => pending.delete(reject));
      pending.add(reject);
    });
  }

  /** Updates have a port of their own, so one may arrive after the call has ended. It is dropped. */
  follow<Value, Update = never>(send: Send<Value, Update>, onUpdate: Listener<Update>): Promise<Value> {
    let open = true;
    const listener: Listener<Update> = (update) => open && onUpdate(update);
    const job: WorkerClient['job'] = (this.job = {});
    return this.call((api) => send(api, proxy(listener))).finally(() => {
      open = false;
      clearTimeout(job.deadline);
      if (this.job === job) this.job = undefined;
    });
  }

  private giveUp(connection: Connection, why: string): void {
    if (connection !== this.connection) return;
    this.terminate(new Error(`The search worker stopped: ${why}. The next try starts a new one.`));
  }

  private connect(): Connection {
    const worker = new Worker(new URL('../../../workers/search.worker.ts', import.meta.url), {
      type: 'module',
    });
    const api = wrap<SearchApi>(worker) as unknown as Api;
    // Pings are counted, and not the time, which also passes while a laptop sleeps.
    let unanswered = 0;
    const ping = (): void => {
      if (connection.pending.size === 0) return;
      if (unanswered++ * PING_SECONDS >= HUNG_SECONDS)
        this.giveUp(connection, `it gave no sign of life for ${HUNG_SECONDS} seconds`);
      else void api.job.ping().then(() => (unanswered = 0));
    };
    const connection: Connection = {
      worker,
      api,
      ready: this.prepare(api),
      pending: new Set(),
      pingTimer: setInterval(ping, PING_SECONDS * 1000),
    };
    worker.addEventListener('error', ({ message }) =>
      this.giveUp(
        connection,
        message ? `it crashed (${message})` : 'its script could not be loaded, so check the connection',
      ),
    );
    const onLoad: LoadListener = (load) => void (connection === this.connection && this.onLoad?.(load));
    void api.job.followLoads(proxy(onLoad));
    // A worker that ends fires no event, but its lock is freed. Where there are no locks, the pings find out.
    api.job
      .holdLock()
      .then((name) =>
        navigator.locks.request(name, () => this.giveUp(connection, 'it closed without warning')),
      )
      .catch(() => undefined);
    return connection;
  }
}
