// A model may think before it answers. The log holds the thinking in its tags, and nothing reads it as the answer.
import { endAtStop, type TextModel } from './text-model.ts';

export const [THINK_START, THINK_END] = ['<think>', '</think>'];

/** Added to the longest free reply. With a prompt and an answer, it fits a context of 4,096 tokens. */
export const THINKING_TOKENS = 2048;

const BLOCK = /<think>([\s\S]*?)(?:<\/think>\s*|$)/g;

/** A block that never closes leaves no answer. */
export function splitThinking(reply: string): { thinking: string; answer: string } {
  const thinking = [...reply.matchAll(BLOCK)].map(([, thought = '']) => thought.trim()).join('\n');
  return { thinking, answer: reply.replace(BLOCK, '') };
}

/** Has the model think before each free reply. A choice or a label must come at once. */
export function withThinking(model: TextModel): TextModel {
  return async (request, signal) => {
    if (request.choices) return model(request, signal);
    // A stop string such as a line break would end the thinking.
    const reply = await model({ ...request, think: true, stop: undefined }, signal);
    const text = `${THINK_START}\n${reply.text}`;
    return endAtStop({ ...reply, text }, request.stop, text.length - splitThinking(text).answer.length);
  };
}
