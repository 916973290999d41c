import pLimit, { type LimitFunction } from 'p-limit';
import { ContextError } from '../../errors.ts';
import type { TextReply, TextRequest } from '../text-model.ts';
import { Batcher, type Pass, type Ticket } from './batcher.ts';
import { decode } from './decoding.ts';
import { PAGE_TOKENS, type Probe, type Runtime, type Vocabulary } from './runtime.ts';
import { TreeCache } from './tree-cache.ts';

/** All are on, except in measurements of what each gains. Batching needs sharing. */
export interface Techniques {
  sharing: boolean;
  /** Forced tokens, and logits read before, get no pass. */
  skipping: boolean;
  batching: boolean;
}
export const ALL_TECHNIQUES: Techniques = { sharing: true, skipping: true, batching: true };

/** A text model over a tree-shaped KV cache, with continuous batching. */
export class FastPath {
  readonly cache: TreeCache;
  readonly batcher: Batcher;
  /** One page stays free, so that the longest sequence can still be forked. */
  readonly cacheTokens: number;
  private readonly alone = pLimit(1);
  /** The latest tokens of each reply under way. */
  private readonly underWay = new Map<Ticket, readonly number[]>();
  private tickets = 0;

  constructor(
    runtime: Runtime,
    private readonly vocabulary: Vocabulary,
    private readonly inTurn: LimitFunction,
    onPass: (pass: Pass) => void,
  ) {
    this.cache = new TreeCache(runtime);
    this.batcher = new Batcher(runtime, this.cache, inTurn, onPass);
    this.cacheTokens = (runtime.pages - 1) * PAGE_TOKENS;
  }

  generate(request: TextRequest, signal: AbortSignal, techniques = ALL_TECHNIQUES): Promise<TextReply> {
    const reply = (): Promise<TextReply> => this.reply(request, signal, techniques);
    return techniques.batching ? reply() : this.alone(reply);
  }

  /** Reads the logits after `tokens`, always from a pass. */
  probe(tokens: readonly number[], probe: Probe): Promise<number[]> {
    return this.batcher.ask(this.ticket(tokens, 1, new AbortController().signal), tokens, probe);
  }

  /** The most tokens that a reply can have, as limited by its request, the model's context and the cache. */
  roomFor(
    request: TextRequest,
    prompt = this.vocabulary.encodeChat(request.messages, request.think),
  ): number {
    const context = Math.min(this.vocabulary.contextTokens, this.cacheTokens);
    if (prompt.length > context) throw new ContextError(prompt.length, context);
    return Math.min(request.maxTokens, context - prompt.length + 1);
  }

  /** A reply's last token is never run. */
  private ticket({ length }: readonly number[], replyTokens: number, signal: AbortSignal): Ticket {
    const maxLength = length + Math.max(0, replyTokens - 1);
    return { order: this.tickets++, promptLength: length, maxLength, signal, computedPromptTokens: 0 };
  }

  private async reply(
    request: TextRequest,
    signal: AbortSignal,
    { sharing, skipping }: Techniques,
  ): Promise<TextReply> {
    const { vocabulary, cache, batcher, inTurn } = this;
    signal.throwIfAborted();
    const opening = request.opening ? vocabulary.encode(request.opening) : [];
    const prompt = vocabulary.encodeChat(request.messages, request.think).concat(opening);
    const room = this.roomFor(request, prompt);
    if (!sharing) await inTurn(() => cache.clear());
    const ticket = this.ticket(prompt, room, signal);
    let asked = prompt;
    const next = async (reply: readonly number[], probe: Probe): Promise<number[]> => {
      asked = prompt.concat(reply);
      this.underWay.set(ticket, asked);
      if (reply.length > 0) request.onText?.(vocabulary.decode([...opening, ...reply]));
      const known = skipping && 'tokens' in probe ? cache.recall(asked, probe.tokens) : undefined;
      return known ?? batcher.ask(ticket, asked, probe);
    };
    try {
      const { generatedTokens, ...reply } = await decode(request, {
        vocabulary,
        next,
        room,
        opening,
        skipsForced: skipping,
      });
      const { computedPromptTokens } = ticket;
      return { ...reply, usage: { generatedTokens, promptTokens: prompt.length, computedPromptTokens } };
    } finally {
      // Few later prompts go on from a free reply, so its pages are better spent on prompts.
      this.underWay.delete(ticket);
      const hasTwin = [...this.underWay.values()].some((other) =>
        asked.every((token, index) => other[index] === token),
      );
      if (!request.choices && !hasTwin) inTurn(() => cache.trim(asked, prompt.length)).catch(() => undefined);
    }
  }
}
