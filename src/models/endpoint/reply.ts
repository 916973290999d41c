// Reads a chat completion, whether it comes whole or as server-sent events.
import { createParser } from 'eventsource-parser';
import * as z from 'zod/mini';
import { parseJson } from '../../json.ts';
import { endingFrom } from '../finish-reason.ts';
import type { TextReply, TextRequest } from '../text-model.ts';
import { THINK_END, THINK_START } from '../thinking.ts';
import { tokenCounts, usageFrom } from '../token-counts.ts';

const lenient = <Type>(schema: z.ZodMiniType<Type>): z.ZodMiniType<Type | undefined> =>
  z.catch(z.optional(schema), undefined);

const tokenChance = z.object({ token: z.string(), logprob: z.nullable(z.number()) });
const logprobs = z.object({
  content: z.array(z.object({ token: lenient(z.string()), top_logprobs: z.array(tokenChance) })),
});
const usage = lenient(
  z.extend(tokenCounts, { completion_tokens_details: lenient(z.object({ reasoning_tokens: z.number() })) }),
);
const text = lenient(z.string());
const part = z.object({
  type: text,
  text,
  thinking: lenient(z.union([z.string(), z.array(z.object({ text }))])),
});
const written = z.object({
  content: z.nullish(z.union([z.string(), z.array(part)])),
  reasoning: text,
  reasoning_content: text,
  refusal: text,
});
const completion = z.object({
  choices: z.array(
    z.object({ message: written, finish_reason: z.nullish(z.string()), logprobs: lenient(logprobs) }),
  ),
  usage,
});
const chunk = z.object({
  choices: z.nullish(
    z.array(
      z.object({
        delta: z.nullish(written),
        finish_reason: z.nullish(z.string()),
        logprobs: lenient(logprobs),
      }),
    ),
  ),
  usage,
  error: z.optional(z.unknown()),
});
/** A stream has its status before it begins, so a later fault's comes in an event. */
const streamFault = z.object({ error: z.object({ code: z.number().check(z.gte(400), z.lte(599)) }) });

/** Far more than any reply within its limit takes, so only a server that ignores the limit is cut off. */
const mostCharacters = (tokens: number): number => 1000 + 16 * tokens;
const mostBodyCharacters = (tokens: number): number => 2 ** 22 + 4000 * tokens;

/** How OpenAI reports a reply that reached its limit before the model had thought. */
const OUT_OF_ROOM = /Could not finish the message because max_tokens/;

export interface ServerReply extends TextReply {
  /** The thinking that the server kept apart from `text`. */
  reasoning: string;
  /** The server counted thinking, whether or not it sent any. */
  countsThinking?: boolean;
  streamed: boolean;
  /** It ran far past its limit, and the rest was not read. */
  isEndless?: boolean;
}

export interface Received {
  /** Unset if the server sent something else. */
  reply?: ServerReply;
  /** What to quote if there is no reply. */
  body: string;
  status: number;
}

export interface Reading extends Pick<TextRequest, 'onText'> {
  maxTokens: number;
}

/** With its thinking in tags, as a model writes it. */
export function wholeText({ reasoning, text }: Pick<ServerReply, 'reasoning' | 'text'>): string {
  if (!/\S/.test(reasoning)) return text;
  return `${THINK_START}\n${reasoning}${text && `\n${THINK_END}\n\n${text}`}`;
}

function append(reply: ServerReply, message: z.infer<typeof written>): void {
  const { content, reasoning, reasoning_content, refusal } = message;
  // Some versions of vLLM send both.
  reply.reasoning += reasoning_content || reasoning || '';
  if (!Array.isArray(content)) return void (reply.text += content || refusal || '');
  for (const { type, text = '', thinking = text } of content) {
    if (type !== 'thinking' && type !== 'reasoning') reply.text += text;
    else reply.reasoning += Array.isArray(thinking) ? thinking.map((one) => one.text).join('') : thinking;
  }
}

function addTokens(reply: ServerReply, sent?: z.infer<typeof logprobs>): void {
  for (const { token = '', top_logprobs } of sent?.content ?? []) {
    const likeliest = top_logprobs.map((one) => ({ ...one, logprob: one.logprob ?? -Infinity }));
    (reply.tokens ??= []).push({ token, likeliest });
  }
}

function count(reply: ServerReply, counts: z.infer<typeof usage>): void {
  reply.usage = usageFrom(counts) ?? reply.usage;
  reply.countsThinking ||= Boolean(counts?.completion_tokens_details?.reasoning_tokens);
}

function readWhole(body: string, isOk: boolean): ServerReply | undefined {
  const { data } = completion.safeParse(isOk && parseJson(body));
  const choice = data?.choices[0];
  const reply: ServerReply = { text: '', reasoning: '', cutOff: true, streamed: false };
  if (!choice) return OUT_OF_ROOM.test(body) ? { ...reply, countsThinking: true } : undefined;
  append(reply, choice.message);
  count(reply, data.usage);
  addTokens(reply, choice.logprobs);
  return { ...reply, ...endingFrom(choice.finish_reason), firstTokens: reply.tokens?.[0]?.likeliest };
}

/** The body itself shows which form it has, since a server may ignore `stream`. Rejects if a stream breaks off. */
export async function receive(response: Response, { onText, maxTokens }: Reading): Promise<Received> {
  const reply: ServerReply = { text: '', reasoning: '', cutOff: false, streamed: false };
  const length = (): number => reply.text.length + reply.reasoning.length;
  let [body, received, finished, isOver] = ['', 0, false, false];
  let fault: string | undefined;
  const parser = createParser({
    onEvent({ data: event }) {
      if (event === '' || isOver) return;
      reply.streamed = true;
      if (event === '[DONE]') return void (finished = isOver = true);
      const { data } = chunk.safeParse(parseJson(event));
      if (!data || data.error) return void ([fault, isOver] = [event, true]);
      const [[choice], before] = [data.choices ?? [], length()];
      if (choice?.delta) append(reply, choice.delta);
      addTokens(reply, choice?.logprobs);
      if (!reply.cutOff) Object.assign(reply, endingFrom(choice?.finish_reason));
      count(reply, data.usage);
      finished ||= Boolean(choice?.finish_reason);
      if (length() > before) onText?.(wholeText(reply));
      if (length() > mostCharacters(maxTokens)) reply.isEndless = reply.cutOff = finished = isOver = true;
    },
  });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let part; !isOver && (part = await reader?.read()) && !part.done;) {
    if (!reply.streamed) body += part.value;
    parser.feed(part.value);
    if ((received += part.value.length) > mostBodyCharacters(maxTokens))
      [fault, isOver] = ['Its reply went on without end.', true];
  }
  void reader?.cancel().catch(() => undefined);
  // The last event may lack its closing blank line.
  parser.feed('\n\n');
  const { ok, status } = response;
  if (fault !== undefined)
    return { body: fault, status: streamFault.safeParse(parseJson(fault)).data?.error.code ?? status };
  if (!reply.streamed) return { reply: readWhole(body, ok), body, status };
  if (!ok) return { body, status };
  if (!finished) throw new Error('The stream ended in the middle of the reply.');
  return { reply, body, status };
}
