// Why a reply ended, in the words of OpenAI's API and of the servers that follow it.
import type { TextReply } from './text-model.ts';

const NATURAL = /^(?:stop(?:[_-]sequence)?|eos(?:_token)?|end_turn|complete|tool[_-]calls|function_call)$/i;
const AT_LIMIT = /^(?:(?:model_)?length|max_tokens)$/i;

/** Any other reason, such as `abort`, `error` or `content_filter`, tears the reply. */
export function endingFrom(reason?: string | null): Pick<TextReply, 'cutOff' | 'tornBy'> {
  if (!reason || NATURAL.test(reason)) return { cutOff: false };
  return AT_LIMIT.test(reason) ? { cutOff: true } : { cutOff: true, tornBy: reason };
}
