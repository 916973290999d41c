// Reads a chat completion, whether it comes whole or as server-sent events.
import { createParser } from 'eventsource-parser';
import * as z from 'zod/mini';
import { parseJson } from '../../json.ts';
import { endingFrom } from '../finish-reason.ts';
import type { TextReply, TextRequest } from '../text-model.ts';
import { tokenCounts, usageFrom } from '../token-counts.ts';

const tokenChance = z.object({ token: z.string(), logprob: z.nullable(z.number()) });
const logprobs = z.object({ content: z.array(z.object({ top_logprobs: z.array(tokenChance) })) });
const usage = z.catch(z.optional(tokenCounts), undefined);
const written = z.object({ content: z.nullish(z.string()) });
const completion = z.object({
  choices: z.array(
    z.object({
      message: written,
      finish_reason: z.nullish(z.string()),
      logprobs: z.catch(z.optional(logprobs), undefined),
    }),
  ),
  usage,
});
const chunk = z.object({
  choices: z.nullish(z.array(z.object({ delta: z.nullish(written), finish_reason: z.nullish(z.string()) }))),
  usage,
  error: z.optional(z.unknown()),
});

export interface Received {
  /** Unset if the server sent something else. */
  reply?: TextReply;
  /** What to quote if there is no reply. */
  body: string;
  streamed: boolean;
}

function readWhole(body: string): TextReply | undefined {
  const { data } = completion.safeParse(parseJson(body));
  const choice = data?.choices[0];
  if (!choice) return undefined;
  return {
    text: choice.message.content ?? '',
    ...endingFrom(choice.finish_reason),
    usage: usageFrom(data.usage),
    firstTokens: choice.logprobs?.content[0]?.top_logprobs.map(({ token, logprob }) => ({
      token,
      logprob: logprob ?? -Infinity,
    })),
  };
}

/** The body itself shows which form it has, since a server may ignore `stream`. */
export async function receive(response: Response, onText?: TextRequest['onText']): Promise<Received> {
  const reply: TextReply = { text: '', cutOff: false };
  let [body, streamed, finished] = ['', false, false];
  let fault: string | undefined;
  const parser = createParser({
    onEvent({ data: event }) {
      if (event === '') return;
      streamed = true;
      if (event === '[DONE]') return void (finished = true);
      const { data } = chunk.safeParse(parseJson(event));
      if (!data || data.error) return void (fault ??= event);
      const [choice] = data.choices ?? [];
      reply.text += choice?.delta?.content ?? '';
      if (!reply.cutOff) Object.assign(reply, endingFrom(choice?.finish_reason));
      reply.usage = usageFrom(data.usage) ?? reply.usage;
      finished ||= Boolean(choice?.finish_reason);
      onText?.(reply.text);
    },
  });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
    if (!streamed) body += part.value;
    parser.feed(part.value);
  }
  // The last event may lack its closing blank line.
  parser.feed('\n\n');
  if (!streamed) return { reply: readWhole(body), body, streamed };
  if (fault === undefined && finished) return { reply, body, streamed };
  return { body: fault ?? 'The stream ended in the middle of the reply.', streamed };
}
