import { compare, type Comparison } from '../src/compare/compare.ts';
import { downloadSize } from '../src/models/webllm/download-size.ts';
import { webllmModel, type WebllmModel } from '../src/models/webllm/model.ts';
import type { WebllmDescription } from '../src/models/webllm/source.ts';
import type { SpeedResult } from '../src/models/webllm/speed.ts';
import { parseProblems } from '../src/problems/parse.ts';
import type { RunSettings } from '../src/runs/run.ts';
import type { RunEvent } from '../src/search/events.ts';
import type { Options } from '../src/search/options.ts';
import { findTask, gradingFor, requestFor } from '../src/settings.ts';
import { resumeRun, solve, startRun } from '../src/solve.ts';
import { testWriter } from '../src/tasks/code/suggest-tests.ts';
import type { Grade, ProblemItem } from '../src/tasks/task.ts';
import { ModelShelf } from './model-shelf.ts';
import {
  type Command,
  type CompareJob,
  type Job,
  type Accesses,
  type Listener,
  type SearchApi,
  settingsOf,
} from './search-api.ts';

const UPDATE_EVERY_MS = 50;

/** Runs one job at a time. */
export class SearchHost implements SearchApi {
  private readonly shelf = new ModelShelf((update) => this.onUpdate?.(update));
  private onCommand?: (command: Command) => void;
  private onUpdate?: Listener;

  async pendingDownload(description: WebllmDescription): Promise<{ bytes: number } | undefined> {
    return (await webllmModel(description).isCached())
      ? undefined
      : { bytes: await downloadSize(description) };
  }

  clearCache(description: WebllmDescription): Promise<void> {
    return webllmModel(description).clearCache();
  }

  async run(job: Job, access: Accesses, onUpdate: Listener): Promise<void> {
    this.onUpdate = onUpdate;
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
      ...(await this.shelf.take(settingsOf(job), access)),
      paused: job.paused,
      onStatus: () => {
        sendSoon();
        void this.shelf.sendReports();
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
    this.onCommand = (command) => {
      handle[command]();
      sendSoon();
    };
    await handle.result;
    this.onCommand = undefined;
    // Callbacks have a port of their own, so unless this is awaited the result could overtake it.
    await send(true);
    await this.shelf.sendReports();
  }

  async compare(job: CompareJob, access: Accesses, onUpdate: Listener): Promise<Comparison> {
    const signal = this.begin(onUpdate);
    const models = await this.shelf.take(job, access);
    await Promise.all([models.model.load?.(), models.evaluator?.load?.()]);
    await this.shelf.sendReports();
    await onUpdate({ type: 'comparing', done: 0, total: 1 });
    let sentAt = 0;
    return compare({
      ...job,
      ...models,
      signal,
      onProgress({ done, total }) {
        if (performance.now() - sentAt < UPDATE_EVERY_MS) return;
        sentAt = performance.now();
        onUpdate({ type: 'comparing', done, total });
      },
    });
  }

  async measureSpeed(settings: RunSettings, onUpdate: Listener): Promise<SpeedResult | undefined> {
    const signal = this.begin(onUpdate);
    const { model } = await this.shelf.take({ model: settings.model }, {});
    const onPath = (path: string): void => void onUpdate({ type: 'measuring', path });
    try {
      return await (model as WebllmModel).measureSpeed(requestFor(settings), { signal, onPath });
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    } finally {
      await this.shelf.sendReports();
    }
  }

  async suggestTests(
    settings: RunSettings,
    access: Accesses,
    onUpdate: Listener,
  ): Promise<string[] | undefined> {
    const signal = this.begin(onUpdate);
    const { model } = await this.shelf.take({ model: settings.model }, access);
    await model.load?.();
    await onUpdate({ type: 'suggesting' });
    const { problem, seed } = settings;
    const run = await solve({ task: testWriter, method: 'direct', problem, model, seed, signal });
    if (run.status === 'failed') throw new Error(run.error);
    return run.status === 'cancelled' ? undefined : (run.answer?.split('\n') ?? []);
  }

  readProblems(task: string, text: string, taskOptions: Options): ProblemItem[] {
    return parseProblems(task, text, { taskOptions });
  }

  grade({ task, taskOptions }: RunSettings, problem: ProblemItem, answer: string): Promise<Grade> {
    const [grader, grading] = [findTask(task), gradingFor({ task, problem, taskOptions })];
    return (
      grader.gradeAnswer?.(problem.text, answer, grading) ?? grader.checkAnswer(problem.text, answer, grading)
    );
  }

  command(command: Command): void {
    this.onCommand?.(command);
  }

  /** Starts a job that can only be stopped, and gives the signal for that. */
  private begin(onUpdate: Listener): AbortSignal {
    const stopper = new AbortController();
    this.onUpdate = onUpdate;
    this.onCommand = () => stopper.abort();
    return stopper.signal;
  }
}
