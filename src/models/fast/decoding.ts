// Turns a request into questions about logits, and their answers into a reply.
import { deriveSeed } from '../../search/random.ts';
import { watchLines } from '../early-stop.ts';
import { LIKELIEST_TOKENS } from '../forks.ts';
import type { TextReply, TextRequest, WrittenToken } from '../text-model.ts';
import type { Probe, Vocabulary } from './runtime.ts';
import { draw, softmax } from './sampling.ts';

export interface Decoder {
  vocabulary: Vocabulary;
  /** Probes the logits after the prompt and this much of the reply. */
  next: (reply: readonly number[], probe: Probe) => Promise<number[]>;
  /** The tokens at the prompt's end that are the start of the reply's text. */
  opening?: readonly number[];
  /** The most tokens that the reply may have, by the request and by the context. */
  room: number;
  /** Whether a token that the choices force is fed with the next, and not given a pass of its own. */
  skipsForced: boolean;
}

export interface Decoded extends Omit<TextReply, 'usage'> {
  /** With the one that ended the reply, and those that needed no pass. */
  generatedTokens: number;
}

/** More tokens than any stop string has. */
const STOP_STRING_TOKENS = 24;

/** As under a grammar, any token that begins a label counts for it. */
async function readLabels(labels: readonly string[], { vocabulary, next }: Decoder): Promise<Decoded> {
  const starts = new Map<number, string>();
  for (const label of labels) {
    for (let length = 1; length <= label.length; length++) {
      const [token, ...more] = vocabulary.encode(label.slice(0, length));
      if (token !== undefined && more.length === 0) starts.set(token, label.slice(0, length));
    }
  }
  const chances = starts.size > 0 ? softmax(await next([], { tokens: [...starts.keys()] }), 1) : [];
  const firstTokens = [...starts.values()]
    .map((token, index) => ({ token, logprob: Math.log(chances[index] ?? 0) }))
    .sort((a, b) => b.logprob - a.logprob);
  return { text: firstTokens[0]?.token ?? '', cutOff: true, generatedTokens: 1, firstTokens };
}

/** Walks the prefix tree of the choices' tokens. The model is asked only where that branches. */
async function choose(
  choices: readonly string[],
  { temperature, seed }: TextRequest,
  decoder: Decoder,
): Promise<Decoded> {
  const { vocabulary, next, room, skipsForced } = decoder;
  let open = choices.map((text) => ({ text, tokens: vocabulary.encode(text) }));
  const reply: number[] = [];
  while (reply.length < room) {
    const at = reply.length;
    const whole = open.find(({ tokens }) => tokens.length === at);
    const onward = [...new Set(open.flatMap(({ tokens }) => tokens[at] ?? []))];
    const allowed = whole ? [...onward, ...vocabulary.stopTokens] : onward;
    let index = 0;
    if (onward.length + (whole ? 1 : 0) > 1 || !skipsForced) {
      index = draw(softmax(await next(reply, { tokens: allowed }), temperature), deriveSeed(seed, at));
    }
    const token = onward[index];
    if (token === undefined) return { text: whole?.text ?? '', cutOff: false, generatedTokens: at + 1 };
    reply.push(token);
    open = open.filter(({ tokens }) => tokens[at] === token);
  }
  return { text: vocabulary.decode(reply), cutOff: true, generatedTokens: reply.length };
}

/** Some tokenizers drop a text's leading space, so a token is spelt after the one before it. */
function spell(token: number, before: readonly number[], vocabulary: Vocabulary): string {
  return vocabulary.decode([...before, token]).slice(vocabulary.decode(before).length);
}

async function write(
  request: TextRequest,
  { vocabulary, next, room, opening = [] }: Decoder,
): Promise<Decoded> {
  const { temperature, seed, readTokens, stop: asked = [] } = request;
  const wholeIn = watchLines(request);
  const reply: number[] = [];
  const tokens: WrittenToken[] = [];
  const text = (): string => vocabulary.decode([...opening, ...reply]);

  async function pick(): Promise<number> {
    if (!readTokens)
      return (await next(reply, { temperature, seed: deriveSeed(seed, reply.length) }))[0] ?? 0;
    const found = await next(reply, { likeliest: LIKELIEST_TOKENS });
    const before = [...opening, ...reply].slice(-1);
    const likeliest = found.slice(0, LIKELIEST_TOKENS).map((token, rank) => ({
      token: vocabulary.stopTokens.includes(token) ? '' : spell(token, before, vocabulary),
      logprob: found[LIKELIEST_TOKENS + rank] ?? -Infinity,
    }));
    tokens.push({ token: likeliest[0]?.token ?? '', likeliest });
    return found[0] ?? 0;
  }

  /** The reply's text, if it ends at this token. */
  function take(token: number): string | undefined {
    if (vocabulary.stopTokens.includes(token)) return text();
    reply.push(token);
    const tail = vocabulary.decode(reply.slice(-STOP_STRING_TOKENS));
    const stop = [...vocabulary.stopStrings, ...asked].find((mark) => tail.includes(mark));
    if (stop !== undefined) return text().split(stop)[0] ?? '';
    return vocabulary.decode([token]).includes('\n') ? wholeIn(text()) : undefined;
  }

  let ended: string | undefined;
  let generatedTokens = 0;
  for (; ended === undefined && generatedTokens < room; generatedTokens++) ended = take(await pick());
  return {
    text: ended ?? text(),
    cutOff: ended === undefined,
    generatedTokens,
    ...(readTokens && { tokens }),
  };
}

export function decode(request: TextRequest, decoder: Decoder): Promise<Decoded> {
  const { choices, readFirstToken } = request;
  if (!choices) return write(request, decoder);
  return readFirstToken ? readLabels(choices, decoder) : choose(choices, request, decoder);
}
