// The first screen's puzzle: one try and a search, both by the built-in model, in a worker of their own.
import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { messageOf } from '../../errors.ts';
import { MODELS, ONE_TRY, type Puzzle, requestFor } from '../../lessons/first-puzzle.ts';
import type { SearchRequest } from '../../settings.ts';
import { runInto } from '../state/run-into.ts';
import { RunView } from '../state/run-view.ts';
import { WorkerClient } from '../state/worker-client.ts';

const worker = new WorkerClient();
/** The worker does one job at a time. */
let latest: Promise<unknown> = Promise.resolve();

interface Pair {
  oneTry: RunView;
  search: RunView;
}

async function pairFor(puzzle: Puzzle): Promise<Pair> {
  const viewOf = async (request: SearchRequest): Promise<RunView> =>
    RunView.empty(await worker.call((api) => api.runs.settingsFor(request, MODELS)));
  const request = requestFor(puzzle);
  const [oneTry, search] = await Promise.all([viewOf({ ...request, ...ONE_TRY }), viewOf(request)]);
  return { oneTry, search };
}

export class LivePuzzle implements ReactiveController {
  shown?: Pair;
  fault?: string;

  constructor(private readonly host: ReactiveControllerHost) {
    host.addController(this);
  }

  hostDisconnected(): void {
    this.replace(undefined);
  }

  /** A new puzzle stops the one before, unless it cannot be read. */
  async solve(puzzle: Puzzle): Promise<void> {
    try {
      this.replace(await pairFor(puzzle));
      this.fault = undefined;
    } catch (error) {
      this.fault = messageOf(error);
    }
    this.host.requestUpdate();
  }

  private replace(pair: Pair | undefined): void {
    this.shown = pair;
    worker.command('stop');
    if (pair) latest = latest.then(() => this.run(pair));
  }

  private async run(pair: Pair): Promise<void> {
    for (const view of [pair.oneTry, pair.search]) {
      if (this.shown !== pair) return;
      await runInto(view, worker).catch((error: unknown) => view.fail(messageOf(error)));
    }
    // The tour waits for the end.
    this.host.requestUpdate();
  }
}
