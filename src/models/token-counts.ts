// Token counts in the form of OpenAI's API, which servers and WebLLM share.
import * as z from 'zod/mini';
import { count } from '../search/events.ts';
import type { TextReply } from './text-model.ts';

export const tokenCounts = z.object({
  prompt_tokens: count,
  completion_tokens: count,
  prompt_tokens_details: z.nullish(z.object({ cached_tokens: z.nullish(count) })),
});

export function usageFrom(counts?: z.infer<typeof tokenCounts>): TextReply['usage'] {
  if (!counts) return undefined;
  const cached = counts.prompt_tokens_details?.cached_tokens ?? 0;
  return {
    generatedTokens: counts.completion_tokens,
    promptTokens: counts.prompt_tokens,
    computedPromptTokens: Math.max(0, counts.prompt_tokens - cached),
  };
}
