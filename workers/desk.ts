import { releaseProxy, type Remote } from 'comlink';
import { ModelShelf } from './model-shelf.ts';
import type { Command, Listener } from './search-api.ts';
import { WritingBoard } from './writing-board.ts';

export const UPDATE_EVERY_MS = 50;

/** What the hosts share: the models, and the one job that is under way. */
export class Desk {
  private readonly board = new WritingBoard(
    (texts) => this.onUpdate?.({ type: 'writing', texts }),
    UPDATE_EVERY_MS,
  );
  readonly shelf = new ModelShelf((update) => this.onUpdate?.(update), this.board.write);
  /** A job that knows more commands than `stop` replaces this. */
  onCommand?: (command: Command) => void;
  private onUpdate?: Listener;

  /** Starts a job, and gives the signal that `stop` aborts. */
  begin(onUpdate: Listener): AbortSignal {
    (this.onUpdate as Remote<Listener> | undefined)?.[releaseProxy]();
    const stopper = new AbortController();
    this.onUpdate = onUpdate;
    this.onCommand = (command) => command === 'stop' && stopper.abort();
    return stopper.signal;
  }
}
