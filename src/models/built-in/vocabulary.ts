import type { Vocabulary } from '../fast/runtime.ts';
import config from './files/mlc-chat-config.json' with { type: 'json' };
import tokenizer from './files/tokenizer.json' with { type: 'json' };

const ids = new Map<string, number>(Object.entries(tokenizer.model.vocab));
const pieces = new Map([...ids].map(([piece, id]) => [id, piece]));
const PIECE = new RegExp(tokenizer.pre_tokenizer.pattern.Regex, 'gu');
const UNKNOWN = tokenizer.model.vocab['<unk>'];

const encode = (text: string): number[] =>
  (text.match(PIECE) ?? []).map((piece) => ids.get(piece) ?? UNKNOWN);

/** Its chat template adds nothing to a message. */
export const vocabulary: Vocabulary = {
  encode,
  encodeChat: (messages) => messages.flatMap(({ content }) => encode(content)),
  decode: (tokens) => tokens.map((token) => pieces.get(token)).join(''),
  stopTokens: config.conv_template.stop_token_ids,
  stopStrings: [],
  contextTokens: config.context_window_size,
};
