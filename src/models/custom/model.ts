import pLimit from 'p-limit';
import * as z from 'zod/mini';
import { InputError, ModelError } from '../../errors.ts';
import { count } from '../../search/events.ts';
import { flag, resolveOptions, whole } from '../../search/options.ts';
import { withEndMarks } from '../early-stop.ts';
import { endingFrom } from '../finish-reason.ts';
import type { Model } from '../model.ts';
import { PromptedResponder } from '../prompted.ts';
import type { TextModel, TextRequest, TokenChance } from '../text-model.ts';
import { endAtStop } from '../thinking.ts';

export interface GenerateRequest extends Pick<
  TextRequest,
  'messages' | 'maxTokens' | 'temperature' | 'seed' | 'readFirstToken'
> {
  /** Nothing from the first of these on is needed, so stopping there saves tokens. */
  stop: string[];
  /** Given only with `honoursChoices`. The reply must be exactly one of them. */
  choices?: string[];
  /** Aborts when the run is stopped. */
  signal: AbortSignal;
}

export interface GeneratedReply {
  text: string;
  /** The reply reached `maxTokens`, so its last line is not to be trusted. */
  cutOff?: boolean;
  /** As a server gives it. `length` is the same as `cutOff`, and `abort`, `error` or the like leave no answer. */
  finishReason?: string | null;
  /** Without this, tokens are estimated from the text. */
  usage?: { promptTokens: number; generatedTokens: number };
  /** The likeliest first tokens, for a request with `readFirstToken`. Without them, sampled votes are used. */
  firstTokens?: TokenChance[];
}

export interface CustomOptions {
  /** It is stored with each run. */
  name: string;
  generate: (request: GenerateRequest) => Promise<string | GeneratedReply>;
  /** Whether `generate` can hold a reply to one of `choices`. If not, the prompt lists them. */
  honoursChoices?: boolean;
  /** The most calls of `generate` at once. It changes the speed, never the search. The default is 1. */
  concurrency?: number;
}

const OPTIONS = {
  honoursChoices: flag('honoursChoices', '', false),
  concurrency: whole('concurrency', '', 1, 256),
};

const generatedReply = z.object({
  text: z.string(),
  cutOff: z.optional(z.boolean()),
  finishReason: z.nullish(z.string()),
  usage: z.optional(z.object({ promptTokens: count, generatedTokens: count })),
  firstTokens: z.optional(
    z.array(z.object({ token: z.string(), logprob: z.union([z.number(), z.literal(-Infinity)]) })),
  ),
});

function readReply(given: unknown): GeneratedReply {
  const read = generatedReply.safeParse(typeof given === 'string' ? { text: given } : given);
  if (read.success) return read.data;
  const field = read.error.issues[0]?.path.join('.');
  throw new ModelError(
    `generate must resolve to a string, or to an object with text.${field ? ` Its ${field} is missing or of the wrong type.` : ''}`,
  );
}

/** A model from a function that continues a chat. */
export function customModel({ name, generate, honoursChoices, concurrency }: CustomOptions): Model {
  if (typeof name !== 'string' || name.trim() === '') throw new InputError('Give the model a name.');
  if (typeof generate !== 'function') throw new InputError('generate must be a function.');
  const options = resolveOptions(OPTIONS, { honoursChoices, concurrency }, 'custom model');
  const limit = pLimit(Number(options.concurrency));

  const send: TextModel = async (request, signal) => {
    signal.throwIfAborted();
    const { messages, maxTokens, temperature, seed, stop = [], choices, readFirstToken } = request;
    const given = await generate({
      // Copies, since the run's log holds the same objects.
      ...{ messages: structuredClone(messages), maxTokens, temperature, seed, signal },
      stop: withEndMarks(stop, request.endMarks),
      ...(honoursChoices && choices && { choices: [...choices] }),
      ...(readFirstToken && { readFirstToken }),
    });
    const { cutOff, finishReason, usage, ...reply } = readReply(given);
    const counted = usage && { ...usage, computedPromptTokens: usage.promptTokens };
    return endAtStop(
      { ...reply, ...endingFrom(finishReason), ...(cutOff && { cutOff }), usage: counted },
      stop,
    );
  };

  const text: TextModel = (request, signal) => limit(send, request, signal);
  return {
    description: { kind: 'custom', name: name.trim() },
    concurrency: limit.concurrency,
    thinker: (tree, wording) =>
      new PromptedResponder(text, tree, wording, { unmasked: !honoursChoices, takesEndMarks: true }),
  };
}
