import type { TextListener } from '../src/models/live-text.ts';

/** Gathers the replies under way, from every model, and sends them on at a steady pace. */
export class LiveReplies {
  private readonly replies = new Map<number, string>();
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly send: (texts: string[]) => void,
    private readonly everyMs: number,
  ) {}

  readonly write: TextListener = ({ id, text, done }) => {
    if (!done) this.replies.set(id, text);
    else if (!this.replies.delete(id)) return;
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.send([...this.replies].sort(([a], [b]) => a - b).map(([, soFar]) => soFar));
    }, this.everyMs);
  };
}
