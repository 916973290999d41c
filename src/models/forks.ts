// The places at which a reply could have gone another way.
import type { Fork } from '../search/events.ts';
import type { TextReply } from './text-model.ts';

/** How many of the likeliest tokens are read at each place, the one taken included. */
export const LIKELIEST_TOKENS = 4;
const MOST_FORKS = 12;

const FENCE = '```';
const QUOTE = /["']/;
/** A comment, a fence, a special token, or a part of a character. */
const NO_CODE = /#|\/\/|"""|``|<\||\uFFFD/;
/** What follows is a code fence's language, or a variable's name. */
const BEFORE_A_NAME = /```\w*$|\b(?:const|let|var|for)$/;

/** Many near ties are over a name, spacing or quotes, and would give the same answer again. */
function mayDiffer(before: string, taken: string, other: string): boolean {
  if (BEFORE_A_NAME.test(before) || taken.trim() === '' || taken.trim() === other.trim()) return false;
  // A server may trim an opening that ends in a space.
  return /\S$/.test(other) && !NO_CODE.test(other) && !(QUOTE.test(taken) && QUOTE.test(other));
}

/** The first code block, or all of a reply that has none. */
function codeIn(text: string): { from: number; to: number } {
  const [preface = '', block] = text.split(FENCE, 2);
  if (block === undefined) return { from: 1, to: text.length };
  const from = preface.length + FENCE.length;
  return { from, to: from + block.length };
}

/** The likeliest first. A reply that went on from an `opening` has them only after that. */
export function forksIn({ text, tokens }: TextReply, opening = ''): Fork[] | undefined {
  if (!tokens) return undefined;
  const forks: Fork[] = [];
  const code = codeIn(text);
  // llama.cpp can start a reply with a line break from the chat template, which is none of its tokens.
  let before = opening || text.slice(0, Math.max(0, text.indexOf(tokens[0]?.token ?? '')));
  for (const { token, likeliest } of tokens) {
    // Past the reply's end, or at a character that is split over tokens.
    if (!text.startsWith(token, before.length)) break;
    const isInCode = before.length >= code.from && before.length <= code.to;
    const best = Math.max(...likeliest.map(({ logprob }) => logprob));
    for (const { token: other, logprob } of likeliest) {
      if (isInCode && Number.isFinite(logprob) && mayDiffer(before, token, other))
        forks.push({ opening: before + other, logOdds: logprob - best });
    }
    before += token;
  }
  return forks.sort((a, b) => b.logOdds - a.logOdds).slice(0, MOST_FORKS);
}
