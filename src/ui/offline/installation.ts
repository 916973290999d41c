import { messageOf } from '../../errors.ts';
import { tracked } from '../state/tracked.ts';

export type Readiness =
  | { kind: 'saving' | 'ready' }
  /** `reason` is a sentence. */
  | { kind: 'online-only'; reason: string };

/** Every open tab holds this, so that they can be counted. Other sites may share the origin. */
const TAB_LOCK = `branchwork:tab:${new URL('.', location.href).pathname}`;

/** The copy of the page that the service worker keeps, and its updates. */
export class Installation {
  @tracked readiness: Readiness = { kind: 'saving' };
  /** A newer version is saved, and waits to take over. */
  @tracked waiting?: ServiceWorker;

  async start(): Promise<void> {
    if (!import.meta.env.PROD) return this.giveUp('The development server keeps no copy.');
    if (!('serviceWorker' in navigator))
      return this.giveUp('This needs HTTPS, and a window that is not private.');
    try {
      void navigator.locks
        .request(TAB_LOCK, { mode: 'shared' }, () => new Promise(() => undefined))
        .catch(() => undefined);
      // Offline, registering again could fail although the copy is there.
      const known = await navigator.serviceWorker.getRegistration();
      const isOurs = known?.scope === new URL('.', location.href).href;
      this.watch(isOurs ? known : await navigator.serviceWorker.register('sw.js'));
    } catch (error) {
      this.giveUp(`The browser would not keep a copy: ${messageOf(error)}`);
    }
  }

  /**
   * Taking over deletes the old version's files, which a search in another tab may be about to load.
   * So this does nothing, and returns false, unless this is the only tab.
   */
  async update(): Promise<boolean> {
    const { held = [] } = await navigator.locks.query();
    if (held.filter(({ name }) => name === TAB_LOCK).length > 1) return false;
    const { waiting } = this;
    waiting?.addEventListener('statechange', () => waiting.state === 'activated' && location.reload());
    waiting?.postMessage({ type: 'SKIP_WAITING' });
    return true;
  }

  private watch(registration: ServiceWorkerRegistration): void {
    const read = (): void => {
      // A failed worker may report its state before the registration lets go of it.
      const [installing, waiting, active] = [
        registration.installing,
        registration.waiting,
        registration.active,
      ].map((worker) => (worker?.state === 'redundant' ? null : worker));
      for (const worker of [installing, waiting, active]) worker?.addEventListener('statechange', read);
      if (!installing && !waiting && !active)
        return this.giveUp('Saving it failed, for lack of storage or of a connection. Reload to try again.');
      this.readiness = { kind: active?.state === 'activated' ? 'ready' : 'saving' };
      this.waiting = active && waiting ? waiting : undefined;
    };
    registration.addEventListener('updatefound', read);
    read();
  }

  private giveUp(reason: string): void {
    this.readiness = { kind: 'online-only', reason };
  }
}
