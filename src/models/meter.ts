import { quote } from '../errors.ts';
import { addCosts, FREE } from '../search/budget.ts';
import type { Cost, Fork, Message, Result } from '../search/events.ts';
import { deriveSeed } from '../search/random.ts';
import type { Call, CallContext, Reply } from '../search/responder.ts';
import type { EarlyStop } from '../search/world.ts';
import type { Prompt } from '../tasks/prompts.ts';
import { splitThinking } from '../tasks/reply-text.ts';
import { endedTooSoon } from './early-stop.ts';
import { forksIn } from './forks.ts';
import { labelProbabilities, type TextModel, type TextReply, type TextRequest } from './text-model.ts';

// Room for a chat template's role marks, and for the preamble that some templates add.
const TOKENS_PER_MESSAGE = 8;
const TOKENS_PER_CHAT = 64;
const TYPICAL_BYTES_PER_TOKEN = 3;

const encoder = new TextEncoder();
/** No token is shorter than a byte, so this bounds a text's tokens without a tokenizer. */
export const maxTokensIn = (text: string): number => encoder.encode(text).length;

const messagesOf = ({ prefix, question }: Prompt): Message[] => [
  ...prefix,
  { role: 'user', content: question },
];

export function maxPromptTokens(prompt: Prompt, opening = ''): number {
  return messagesOf(prompt).reduce(
    (sum, { content }) => sum + maxTokensIn(content) + TOKENS_PER_MESSAGE,
    TOKENS_PER_CHAT + maxTokensIn(opening),
  );
}

export interface Completion extends Pick<Call, 'probabilities'> {
  /** The reply without any thinking block. */
  text: string;
  cutOff: boolean;
  /** It was broken off, and so has no text. */
  torn?: boolean;
  forks?: Fork[];
}

type Asked = Omit<TextRequest, 'messages' | 'seed'>;

const completionOf = (reply: TextReply, { opening }: Asked): Completion =>
  reply.tornBy === undefined
    ? { text: splitThinking(reply.text).answer, cutOff: reply.cutOff, forks: forksIn(reply, opening) }
    : { text: '', cutOff: true, torn: true };

/** Makes the calls for one piece of work, keeps them within its limit, and adds up their cost. */
export class Meter {
  private cost: Cost = FREE;
  private needed: Cost = FREE;
  private computedPromptTokens = 0;
  private readonly calls: Call[] = [];
  readonly notes = new Set<string>();

  constructor(
    private readonly model: TextModel,
    private readonly context: CallContext,
    /** What each call may spend beyond its `maxTokens`, where the limit has room. */
    private readonly spareTokens = 0,
  ) {}

  /** Undefined when the limit has no room for it. By default, free text may be cut short, and a choice may not. */
  async call(prompt: Prompt, request: Asked, mayBeCut = !request.choices): Promise<Completion | undefined> {
    const reply = await this.send(prompt, request, this.calls.length, mayBeCut);
    return reply && { ...completionOf(reply, request), probabilities: this.calls.at(-1)?.probabilities };
  }

  /** A free reply that stops at the rule's end marks. If one came too soon, the same reply is asked for without them. */
  async callUntil(rule: EarlyStop, prompt: Prompt, request: Asked): Promise<Completion | undefined> {
    const draw = this.calls.length;
    const first = await this.send(prompt, { ...request, endMarks: rule.endMarks }, draw);
    const reply = first && endedTooSoon(rule, first) ? await this.send(prompt, request, draw) : first;
    return reply && completionOf(reply, request);
  }

  private async send(
    prompt: Prompt,
    request: Asked,
    draw: number,
    mayBeCut = true,
  ): Promise<TextReply | undefined> {
    const { limit } = this.context;
    const { choices } = request;
    const promptBound = maxPromptTokens(prompt, request.opening);
    const { generatedTokens, promptTokens } = addCosts(this.cost, {
      generatedTokens: request.maxTokens + this.spareTokens,
      promptTokens: promptBound,
    });
    this.needed = {
      ...FREE,
      generatedTokens: Math.max(this.needed.generatedTokens, generatedTokens),
      promptTokens: Math.max(this.needed.promptTokens, promptTokens),
    };
    const room =
      Math.min(limit.generatedTokens, limit.tokens - this.cost.promptTokens - promptBound) -
      this.cost.generatedTokens;
    if (room < (mayBeCut ? 1 : request.maxTokens)) return undefined;
    const maxTokens = Math.min(request.maxTokens, room);
    const spareTokens = Math.min(this.spareTokens, room - maxTokens);
    const seed = deriveSeed(this.context.seed, draw);
    const { stop, ...asked } = prompt;
    const reply = await this.replyTo(
      { ...request, ...(stop && !choices && { stop }), messages: messagesOf(prompt), maxTokens, seed },
      spareTokens,
    );
    for (const note of reply.notes ?? []) this.notes.add(note);

    const guess = Math.ceil(promptBound / TYPICAL_BYTES_PER_TOKEN);
    if (!reply.usage)
      this.notes.add('The model reports no token counts, so they are estimated from the text.');
    const { computedPromptTokens, ...tokens } = reply.usage ?? {
      generatedTokens: Math.min(
        // Only thinking shows in the text that spare tokens were spent.
        maxTokens + (splitThinking(reply.text).thinking === '' ? 0 : spareTokens),
        Math.max(1, Math.ceil(maxTokensIn(reply.text) / TYPICAL_BYTES_PER_TOKEN)),
      ),
      promptTokens: guess,
      computedPromptTokens: guess,
    };
    if (reply.tornBy !== undefined)
      this.notes.add(`A reply was broken off, for the reason ${quote(reply.tornBy)}, so it was not read.`);
    else if (reply.cutOff && maxTokens < request.maxTokens)
      this.notes.add('The token budget cut a reply short.');
    if (tokens.generatedTokens > maxTokens + spareTokens || tokens.promptTokens > promptBound) {
      this.notes.add(
        'The server counted more tokens than a request allowed for, so a token budget may be overrun.',
      );
    }
    this.cost = addCosts(this.cost, { ...tokens, calls: 1 });
    this.computedPromptTokens += computedPromptTokens;

    const probabilities =
      request.readFirstToken && reply.tornBy === undefined
        ? labelProbabilities(reply.firstTokens ?? [], choices ?? [])
        : undefined;
    this.calls.push({ ...asked, reply: reply.text, choices: choices?.length, probabilities });
    return reply;
  }

  /** The spare tokens are no part of a saved request, since they change with what a back end learns of its server. */
  private async replyTo(request: TextRequest, spareTokens: number): Promise<TextReply> {
    const { signal, savedCalls } = this.context;
    const saved = savedCalls?.get(request) as TextReply | undefined;
    if (saved) return saved;
    const reply = await this.model({ ...request, ...(spareTokens > 0 && { spareTokens }) }, signal);
    const lackedRoom = reply.cutOff && spareTokens < this.spareTokens;
    if (!lackedRoom && !signal.aborted) savedCalls?.set(request, reply);
    return reply;
  }

  close(result: Result, steps = 0): Reply {
    const { calls, computedPromptTokens, needed } = this;
    return {
      result,
      cost: addCosts(this.cost, { steps }),
      calls,
      computedPromptTokens,
      notes: [...this.notes],
      needed,
    };
  }
}
