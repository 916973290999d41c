import { InputError } from '../../src/errors.ts';
import type { Models } from '../../src/models/model.ts';
import type { RunSettings } from '../../src/runs/run.ts';
import type { NodeId, RunEvent, Steering } from '../../src/search/events.ts';
import { requestFor, resolveSettings, type SearchRequest } from '../../src/settings.ts';
import { resumeRun, type RunHandle, startRun } from '../../src/solve.ts';
import type { SteeringChoices } from '../../src/steering/choices.ts';
import type { Accesses, Command, Listener } from '../api/job.ts';
import { type RunApi, type RunJob, type RunUpdate, settingsOf } from '../api/runs.ts';
import { type CurrentJob, UPDATE_EVERY_MS } from '../current-job.ts';
import { type Throttle, throttle } from '../throttle.ts';

export class RunHost implements RunApi {
  private live?: { handle: RunHandle; send: Throttle; ended: Promise<void> };

  constructor(private readonly currentJob: CurrentJob) {}

  settingsFor(request: SearchRequest, models: Models): RunSettings {
    return resolveSettings(request, models).settings;
  }

  async steer(steering: Steering): Promise<NodeId[]> {
    if (!this.live) throw new InputError('The run has ended.');
    const { handle, send, ended } = this.live;
    const added = await handle.steer(steering);
    await (handle.head().stopReason === undefined ? send.now() : ended);
    return added;
  }

  choicesAt(node: NodeId): SteeringChoices | undefined {
    return this.live?.handle.choicesAt(node);
  }

  async run(job: RunJob, access: Accesses, onUpdate: Listener<RunUpdate>): Promise<void> {
    const { currentJob } = this;
    const signal = currentJob.begin(onUpdate);
    // Opening a model takes a moment, and what the user asks for meanwhile must not be lost.
    const early: Command[] = [];
    currentJob.onCommand = (command) => early.push(command);
    const fresh: RunEvent[] = [];
    let final = false;
    const send = throttle(
      () =>
        onUpdate({ type: 'run', head: handle.head(), events: fresh.splice(0), leading: handle.best, final }),
      UPDATE_EVERY_MS,
    );
    const hooks = {
      ...(await currentJob.modelCache.open(settingsOf(job), access)),
      signal,
      paused: job.paused,
      onStatus: () => {
        send.soon();
        void currentJob.modelCache.sendReports();
      },
      onEvent(event: RunEvent): void {
        fresh.push(event);
        send.soon();
      },
    };
    const handle =
      'settings' in job
        ? startRun({ ...requestFor(job.settings), attempts: job.attempts, ...hooks })
        : resumeRun(job.earlier, { addBudget: job.addBudget, ...hooks });
    currentJob.onCommand = (command) => {
      handle[command]();
      send.soon();
    };
    early.forEach(currentJob.onCommand);
    const ended = handle.result.then(async () => {
      this.live = undefined;
      currentJob.onCommand = undefined;
      final = true;
      await send.now();
    });
    this.live = { handle, send, ended };
    await ended;
    await currentJob.modelCache.sendReports();
  }
}
