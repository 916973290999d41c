import { createHash } from 'node:crypto';
import type { Model } from '../src/index.ts';
import { PromptedResponder, type Prompting } from '../src/models/prompted.ts';
import type { TextModel } from '../src/models/text-model.ts';

/**
 * A model for one run, whose nth reply to a prompt is the same in every run, whatever was asked in between.
 * Over saved replies, the replies to a problem are then one pool, which every way of searching draws on.
 */
export function pooled(
  server: { text: TextModel; model: Model },
  prompting: Pick<Prompting<unknown>, 'takesEndMarks'> = {},
): Model {
  const drawn = new Map<string, number>();
  const text: TextModel = (request, signal) => {
    const { messages, maxTokens, temperature, choices } = request;
    const key = JSON.stringify({ messages, maxTokens, temperature, choices });
    const count = drawn.get(key) ?? 0;
    drawn.set(key, count + 1);
    const seed = createHash('sha256').update(`${count} ${key}`).digest().readUInt32BE() >>> 1;
    // Streamed, because Node's fetch waits only five minutes for a reply to begin.
    return server.text({ ...request, seed, onText: () => undefined }, signal);
  };
  return {
    ...server.model,
    thinker: (tree, wording) => new PromptedResponder(text, tree, wording, prompting),
  };
}
