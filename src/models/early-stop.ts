// Ending a reply once its answer is whole. Where it ends depends on its text alone, and never on speed.
import type { EarlyStop } from '../search/world.ts';
import { endsInsideFence, splitThinking } from '../tasks/reply-text.ts';
import type { TextReply, TextRequest } from './text-model.ts';

/** OpenAI's API takes no more. */
const MAX_STOP_STRINGS = 4;
/** Where the chat template opened a thinking block, only such words show that a draft is no answer yet. */
const MUSING = /\b(?:okay|alright|hmm|wait|maybe|perhaps|let me (?:think|try|see))\b/i;
/** A reply with no text and more tokens than this was thinking, which a server may keep apart. */
const MAX_BLANK_TOKENS = 8;

/** The task's rule, kept away from any thinking. */
export function isWholeBy({ isWhole }: EarlyStop, lines: string): boolean {
  const { answer, isThinking } = splitThinking(lines);
  const [preface = ''] = answer.split('```', 1);
  return !isThinking && !MUSING.test(preface) && isWhole(answer);
}

/** For a back end that sees each token. Given the reply so far, it returns the text to end with, once there is one. */
export function watchLines({ isWhole }: TextRequest): (text: string) => string | undefined {
  let seen = 0;
  return (text) => {
    const end = text.lastIndexOf('\n') + 1;
    if (end <= seen) return undefined;
    seen = end;
    return isWhole?.(text.slice(0, end)) ? text.slice(0, end) : undefined;
  };
}

/** The stop strings, and as many end marks as any API has room for. */
export const withEndMarks = (stop: readonly string[], endMarks: readonly string[] = []): string[] => [
  ...stop,
  ...endMarks.slice(0, Math.max(0, MAX_STOP_STRINGS - stop.length)),
];

/** Whether an end mark came before the answer did, as after a block that holds only an example, or lacks a helper. */
export function endedTooSoon(rule: EarlyStop, { text, cutOff, usage }: TextReply): boolean {
  if (cutOff || rule.endMarks.some((mark) => text.includes(mark))) return false;
  if (text.trim() === '') return (usage?.generatedTokens ?? 0) > MAX_BLANK_TOKENS;
  const { answer, isThinking } = splitThinking(text);
  return isThinking || (endsInsideFence(answer) && !isWholeBy(rule, `${text}\n\`\`\`\n`));
}
