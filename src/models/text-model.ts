import type { Message } from '../search/events.ts';

export interface TextRequest {
  messages: Message[];
  maxTokens: number;
  /** How many more tokens the back end may spend on thinking that it cannot turn off, or on JSON around a choice. */
  spareTokens?: number;
  temperature: number;
  seed: number;
  /** Ends a free reply before the first of these. */
  stop?: readonly string[];
  /** Ends a free reply after the first line at which this holds, on a back end that sees each token. */
  isWhole?: (lines: string) => boolean;
  /** Further stop strings, which only save tokens, so a back end may leave any of them out. */
  endMarks?: readonly string[];
  /** Masks the reply to one of these strings. */
  choices?: readonly string[];
  /** Also asks for the probabilities of the first token. Needs temperature 1, and at most five choices. */
  readFirstToken?: boolean;
  /** Also asks for `tokens`. Only a back end that can go on from an `opening` gives them. Needs temperature 0. */
  readTokens?: boolean;
  /** The start of a free reply, which the model goes on from. It is part of the reply's text, and is charged as prompt. */
  opening?: string;
  /** The reply starts inside a thinking block, which it closes before it answers. */
  think?: boolean;
  /** Called with the reply so far, as it grows. */
  onText?: (text: string) => void;
}

export type ReplyKind = 'label' | 'choice' | 'free';

export const kindOf = ({ readFirstToken, choices }: TextRequest): ReplyKind =>
  readFirstToken ? 'label' : choices ? 'choice' : 'free';

export interface TokenChance {
  token: string;
  logprob: number;
}

export interface WrittenToken {
  token: string;
  /** Their log-probabilities may all be out by one constant. */
  likeliest: TokenChance[];
}

export interface TextReply {
  text: string;
  /** The reply reached `maxTokens` or the end of the context. */
  cutOff: boolean;
  /** The reason given for a reply that was broken off, such as `abort`. None of such a reply is read. */
  tornBy?: string;
  /** Unset where a server does not report it. */
  usage?: { generatedTokens: number; promptTokens: number; computedPromptTokens: number };
  /** The likeliest first tokens. Unset where a server does not offer them. */
  firstTokens?: TokenChance[];
  /** Each token that the model wrote, and what else it might have. */
  tokens?: WrittenToken[];
  /** Where the back end could not do as asked, for the run's notes. */
  notes?: string[];
}

/** Continues a chat. A server may ignore `choices`, so callers check what comes back. */
export type TextModel = (request: TextRequest, signal: AbortSignal) => Promise<TextReply>;

/** With less than this on its labels, a model is answering some other question. */
const MIN_LABEL_MASS = 0.01;

/**
 * Each label's share of the probability that went to labels at all, so that masked and unmasked
 * readings agree. A token counts for a label when it begins that label and no other.
 */
export function labelProbabilities(
  tokens: readonly TokenChance[],
  labels: readonly string[],
): Record<string, number> | undefined {
  const masses = new Map(labels.map((label) => [label, 0]));
  let total = 0;
  for (const { token, logprob } of tokens) {
    const start = token.trim().toLowerCase();
    const [label, rival] = labels.filter((candidate) => candidate.toLowerCase().startsWith(start));
    if (label === undefined || rival !== undefined || !Number.isFinite(logprob)) continue;
    masses.set(label, (masses.get(label) ?? 0) + Math.exp(logprob));
    total += Math.exp(logprob);
  }
  if (total < MIN_LABEL_MASS) return undefined;
  return Object.fromEntries([...masses].map(([label, mass]) => [label, Math.min(1, mass / total)]));
}
