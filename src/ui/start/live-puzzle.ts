// The first screen's puzzle: one try and a search, both by the built-in model, in a worker of their own.
import pLimit from 'p-limit';
import { messageOf } from '../../errors.ts';
import { MODELS, ONE_TRY, type Puzzle, requestFor } from '../../lessons/first-puzzle.ts';
import type { SearchRequest } from '../../settings.ts';
import { runInto } from '../state/run-into.ts';
import { RunView } from '../state/run-view.ts';
import { tracked } from '../state/tracked.ts';
import { WorkerClient } from '../state/worker-client.ts';

const worker = new WorkerClient();
/** The worker does one job at a time. */
const inTurn = pLimit(1);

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

export class LivePuzzle {
  @tracked shown?: Pair;
  @tracked fault?: string;

  /** A new puzzle stops the one before, unless it cannot be read. */
  async solve(puzzle: Puzzle): Promise<void> {
    try {
      const pair = await pairFor(puzzle);
      this.stop();
      [this.shown, this.fault] = [pair, undefined];
      void inTurn(() => this.run(pair));
    } catch (error) {
      this.fault = messageOf(error);
    }
  }

  stop(): void {
    this.shown = undefined;
    worker.command('stop');
  }

  private async run(pair: Pair): Promise<void> {
    for (const view of [pair.oneTry, pair.search]) {
      if (this.shown !== pair) return;
      await runInto(view, worker).catch((error: unknown) => view.fail(messageOf(error)));
    }
  }
}
