// A model may think before it answers. The log holds the thinking in its tags, and nothing reads it as the answer.
import { splitThinking } from '../tasks/reply-text.ts';
import type { TextModel, TextReply } from './text-model.ts';

export const [THINK_START, THINK_END] = ['<think>', '</think>'];

/** Added to the longest free reply. With a prompt and an answer, it fits a context of 4,096 tokens. */
export const THINKING_TOKENS = 2048;

/** For a reply whose model was not told of the stop strings, or may have ignored them. Thinking is not ended by one. */
export function endAtStop(reply: TextReply, stop: readonly string[] = []): TextReply {
  const from = reply.text.lastIndexOf(splitThinking(reply.text).answer);
  const end = Math.min(...stop.map((text) => reply.text.indexOf(text, from)).filter((at) => at >= 0));
  return end === Infinity ? reply : { ...reply, text: reply.text.slice(0, end), cutOff: false };
}

/** Has the model think before each free reply. A choice or a label must come at once. */
export function withThinking(model: TextModel): TextModel {
  return async (request, signal) => {
    if (request.choices) return model(request, signal);
    const opened = (text: string): string => `${THINK_START}\n${text}`;
    const isWhole = (lines: string): boolean => request.isWhole?.(opened(lines)) ?? false;
    // A stop string such as a line break would end the thinking, and forks are wanted only in an answer.
    const reply = await model(
      { ...request, think: true, stop: undefined, readTokens: false, isWhole },
      signal,
    );
    return endAtStop({ ...reply, text: opened(reply.text) }, request.stop);
  };
}
