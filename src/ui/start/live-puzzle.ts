// The first screen's puzzle: one try and a search, both by the built-in model, in a worker of their own.
import type { ReactiveControllerHost } from 'lit';
import { InputError, messageOf } from '../../errors.ts';
import type { SearchRequest } from '../../settings.ts';
import { typedNumber } from '../../typed-number.ts';
import { ANY_GPU, describeModel } from '../state/model-form.ts';
import { RunView } from '../state/run-view.ts';
import { WorkerClient } from '../state/worker-client.ts';

export interface Puzzle {
  numbers: string;
  target: string;
}

/** Chosen because the model's one try misses it. */
export const FIRST_PUZZLE: Puzzle = { numbers: '4 9 10 13', target: '24' };

const MODELS = { model: describeModel({ choice: 'built-in' }, ANY_GPU) };
const ONE_TRY = { method: 'cot', options: { constrained: true, temperature: 0 } };
const [FEWEST_NUMBERS, MOST_NUMBERS] = [2, 6];

const worker = new WorkerClient();
/** The worker does one job at a time. */
let latest: Promise<unknown> = Promise.resolve();

export const dealHand = (cards: number): string =>
  Array.from({ length: cards }, () => 1 + Math.floor(Math.random() * 13)).join(' ');

function requestFor({ numbers, target }: Puzzle): SearchRequest {
  const count = numbers.match(/[^\s,;()[\]{}]+/g)?.length ?? 0;
  if (count < FEWEST_NUMBERS || count > MOST_NUMBERS)
    throw new InputError(
      `Type from ${FEWEST_NUMBERS} to ${MOST_NUMBERS} numbers, such as ${FIRST_PUZZLE.numbers}.`,
    );
  return {
    task: 'game24',
    problem: numbers,
    taskOptions: { count, target: typedNumber(target, 'The target') },
  };
}

export class LivePuzzle {
  shown?: { oneTry: RunView; search: RunView };
  fault?: string;
  private asked?: Puzzle;

  constructor(private readonly host: ReactiveControllerHost) {}

  /** A new puzzle stops the one before. */
  solve(puzzle: Puzzle): void {
    const asked = (this.asked = { ...puzzle });
    worker.command('stop');
    latest = latest
      .then(() => this.run(asked))
      .catch((error: unknown) => (this.fault = messageOf(error)))
      .finally(() => this.host.requestUpdate());
  }

  private async run(puzzle: Puzzle): Promise<void> {
    const viewOf = async (request: SearchRequest): Promise<RunView> =>
      RunView.empty(await worker.call((api) => api.runs.settingsFor(request, MODELS)));
    const request = requestFor(puzzle);
    const [oneTry, search] = await Promise.all([viewOf({ ...request, ...ONE_TRY }), viewOf(request)]);
    for (const view of [oneTry, search]) {
      if (this.asked !== puzzle) return;
      [this.shown, this.fault] = [{ oneTry, search }, undefined];
      this.host.requestUpdate();
      await worker.follow(
        (update) => update.type === 'run' && view.advance(update),
        (api, listener) => api.runs.run({ settings: view.head.settings }, {}, listener),
      );
    }
  }
}
