// Shows replies while they are written. None of it reaches a run's log.
import type { TextModel } from './text-model.ts';

export interface LiveText {
  /** Tells apart the replies that are written side by side. Older requests have lower ids. */
  id: number;
  /** The whole reply so far. */
  text: string;
  /** Set on a reply's last call, however it ended. */
  done: boolean;
}

export type TextListener = (reply: LiveText) => void;

let lastId = 0;

/** Label reads are one token long, and are left out. */
export function withLiveText(model: TextModel, listener?: TextListener): TextModel {
  if (!listener) return model;
  return async (request, signal) => {
    if (request.readFirstToken) return model(request, signal);
    const id = ++lastId;
    let shown = '';
    const show = (text: string, done = false): void => {
      // A character that spans several tokens decodes to U+FFFD until its last one.
      const whole = done ? text : text.replace(/\uFFFD+$/, '');
      if (done ? whole === '' && shown === '' : whole === shown) return;
      shown = whole;
      try {
        listener({ id, text: whole, done });
      } catch (error) {
        // Thrown on, it would fail the run.
        console.error(error);
      }
    };
    let ending: string | undefined;
    try {
      const reply = await model({ ...request, onText: show }, signal);
      ending = reply.text;
      return reply;
    } finally {
      show(ending ?? shown, true);
    }
  };
}
