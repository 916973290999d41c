// What a server's reply amounts to: its answer, apart from any thinking and any JSON around it.
import { splitThinking } from '../../tasks/reply-text.ts';
import { labelProbabilities, type TextReply, type TextRequest } from '../text-model.ts';
import { endAtStop } from '../thinking.ts';
import { choiceInJson } from './masks.ts';
import type { Accepted } from './negotiate.ts';
import { wholeText } from './reply.ts';

export interface Read {
  reply: TextReply;
  thinks: boolean;
  /** It holds neither text outside its thinking, nor the probabilities that were asked for. */
  isBlank: boolean;
  /** It is one of the choices, or gives their probabilities. */
  isHeld: boolean;
  streamed: boolean;
}

const ENDLESS = 'The server let a reply run far past its token limit, so the rest was not read.';

export function read(
  { reply: sent, isJson }: Accepted,
  { choices = [], stop, readTokens }: TextRequest,
): Read {
  const { reasoning, countsThinking, streamed, isEndless, ...reply } = sent;
  if (isEndless) reply.notes = [...(reply.notes ?? []), ENDLESS];
  const choiceIn = (text: string): string | undefined =>
    choices.find((choice) => choice === text || choice === text.trim()) ??
    (isJson ? choiceInJson(text, choices) : undefined);

  // Where a chat template opens a thinking block, a server files the masked reply as thinking.
  const misfiled = reply.text.trim() === '' ? choiceIn(reasoning) : undefined;
  const text = misfiled ?? wholeText(sent);
  const { thinking, answer, isThinking } = splitThinking(text);
  const thinks = misfiled === undefined && (thinking !== '' || isThinking || countsThinking === true);
  // The first token of a model that thinks is no label, even if it is spelt like one.
  if (thinks || readTokens) delete reply.firstTokens;
  if (thinks || !readTokens) delete reply.tokens;
  const hasProbabilities = labelProbabilities(reply.firstTokens ?? [], choices) !== undefined;

  const choice = choiceIn(answer);
  // JSON that was cut off before it named a choice holds nothing to read.
  const isWrapped =
    isJson && !reply.tornBy && (choice !== undefined || (reply.cutOff && /^\s*["{]/.test(answer)));
  return {
    reply: isWrapped
      ? {
          ...reply,
          text: wholeText({ reasoning: thinking, text: choice ?? '' }),
          cutOff: choice === undefined,
        }
      : endAtStop({ ...reply, text }, stop),
    thinks,
    isBlank: answer.trim() === '' && choice === undefined && !hasProbabilities,
    isHeld: choice !== undefined || hasProbabilities,
    streamed,
  };
}
