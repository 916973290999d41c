import { InputError } from '../../src/errors.ts';
import type { Models } from '../../src/models/model.ts';
import type { RunSettings } from '../../src/runs/run.ts';
import type { NodeId, RunEvent, Steering } from '../../src/search/events.ts';
import type { SteeringChoices } from '../../src/steering/choices.ts';
import { requestFor, resolveSettings, type SearchRequest } from '../../src/settings.ts';
import { resumeRun, type RunHandle, startRun } from '../../src/solve.ts';
import type { Accesses } from '../api/models.ts';
import { type Job, type RunApi, settingsOf } from '../api/runs.ts';
import { type CurrentJob, UPDATE_EVERY_MS } from '../current-job.ts';
import type { Command, Listener } from '../search-api.ts';

export class RunHost implements RunApi {
  private live?: { handle: RunHandle; send: (final: boolean) => unknown; ended: Promise<void> };

  constructor(private readonly current: CurrentJob) {}

  settingsFor(request: SearchRequest, models: Models): RunSettings {
    return resolveSettings(request, models).settings;
  }

  async steer(steering: Steering): Promise<NodeId[]> {
    if (!this.live) throw new InputError('The run has ended.');
    const { handle, send, ended } = this.live;
    const added = await handle.steer(steering);
    await (handle.head().stopReason === undefined ? send(false) : ended);
    return added;
  }

  choicesAt(node: NodeId): SteeringChoices | undefined {
    return this.live?.handle.choicesAt(node);
  }

  async run(job: Job, access: Accesses, onUpdate: Listener): Promise<void> {
    const { current } = this;
    const signal = current.begin(onUpdate);
    // Opening a model takes a moment, and what the user asks for meanwhile must not be lost.
    const early: Command[] = [];
    current.onCommand = (command) => early.push(command);
    const fresh: RunEvent[] = [];
    let timer: ReturnType<typeof setTimeout> | undefined;
    const send = (final: boolean): unknown => {
      clearTimeout(timer);
      timer = undefined;
      return onUpdate({
        type: 'run',
        head: handle.head(),
        events: fresh.splice(0),
        leading: handle.best,
        final,
      });
    };
    const sendSoon = (): void => {
      timer ??= setTimeout(() => send(false), UPDATE_EVERY_MS);
    };
    const hooks = {
      ...(await current.cache.take(settingsOf(job), access)),
      signal,
      paused: job.paused,
      onStatus: () => {
        sendSoon();
        void current.cache.sendReports();
      },
      onEvent(event: RunEvent): void {
        fresh.push(event);
        sendSoon();
      },
    };
    const handle =
      'settings' in job
        ? startRun({ ...requestFor(job.settings), attempts: job.attempts, ...hooks })
        : resumeRun(job.earlier, { addBudget: job.addBudget, ...hooks });
    current.onCommand = (command) => {
      handle[command]();
      sendSoon();
    };
    early.forEach(current.onCommand);
    const ended = handle.result.then(async () => {
      this.live = undefined;
      current.onCommand = undefined;
      // Callbacks have a port of their own, so unless this is awaited the result could overtake it.
      await send(true);
    });
    this.live = { handle, send, ended };
    await ended;
    await current.cache.sendReports();
  }
}
