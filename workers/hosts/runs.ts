import type { RunEvent } from '../../src/search/events.ts';
import { requestFor } from '../../src/settings.ts';
import { resumeRun, startRun } from '../../src/solve.ts';
import type { Accesses } from '../api/models.ts';
import { type Job, type RunApi, settingsOf } from '../api/runs.ts';
import { type Desk, UPDATE_EVERY_MS } from '../desk.ts';
import type { Listener } from '../search-api.ts';

export class RunHost implements RunApi {
  constructor(private readonly desk: Desk) {}

  async run(job: Job, access: Accesses, onUpdate: Listener): Promise<void> {
    const { desk } = this;
    const signal = desk.begin(onUpdate);
    const fresh: RunEvent[] = [];
    let timer: ReturnType<typeof setTimeout> | undefined;
    const send = (final: boolean): unknown => {
      clearTimeout(timer);
      timer = undefined;
      const { events: _all, ...head } = handle.snapshot();
      return onUpdate({ type: 'run', head, events: fresh.splice(0), final });
    };
    const sendSoon = (): void => {
      timer ??= setTimeout(() => send(false), UPDATE_EVERY_MS);
    };
    const hooks = {
      ...(await desk.shelf.take(settingsOf(job), access)),
      signal,
      paused: job.paused,
      onStatus: () => {
        sendSoon();
        void desk.shelf.sendReports();
      },
      onEvent(event: RunEvent): void {
        fresh.push(event);
        sendSoon();
      },
    };
    const handle =
      'settings' in job
        ? startRun({ ...requestFor(job.settings), ...hooks })
        : resumeRun(job.earlier, { addBudget: job.addBudget, ...hooks });
    desk.onCommand = (command) => {
      handle[command]();
      sendSoon();
    };
    await handle.result;
    desk.onCommand = undefined;
    // Callbacks have a port of their own, so unless this is awaited the result could overtake it.
    await send(true);
    await desk.shelf.sendReports();
  }
}
