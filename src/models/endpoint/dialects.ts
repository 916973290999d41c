// Where OpenAI-compatible servers differ. In each list, the first form that a server accepts is used.
import { type Mask, MASKS } from './masks.ts';

export interface Dialect {
  name?: string;
  /** The `owned_by` in its list of models. */
  owner?: string;
  /** Tells it by its address, where the list does not. */
  address?: RegExp;
  masks: readonly Mask[];
  thinkingOff: readonly object[];
  /** The names of the field that limits a reply's tokens, if `max_tokens` is not the first. */
  limits?: readonly string[];
  /** Each of its slots reads a prompt anew, where other servers share what they have read. */
  cachesBySlot?: boolean;
  /** The fields with which it goes on from a last message of the assistant's. Unset if it is not known to. */
  continuing?: object;
  /** It takes no request without a model's name. */
  needsName?: boolean;
}

const BY_TEMPLATE = { chat_template_kwargs: { enable_thinking: false } };
const BY_EFFORT = { reasoning_effort: 'none' };

const DIALECTS: readonly Dialect[] = [
  {
    name: 'llama.cpp',
    owner: 'llamacpp',
    masks: [MASKS.grammar],
    thinkingOff: [BY_TEMPLATE],
    continuing: {},
    cachesBySlot: true,
  },
  {
    name: 'LM Studio',
    owner: 'organization_owner',
    masks: [MASKS.jsonObject],
    thinkingOff: [BY_EFFORT],
    cachesBySlot: true,
  },
  {
    name: 'vLLM',
    owner: 'vllm',
    // Versions from before `structured_outputs` ignore it.
    masks: [MASKS.structuredOutputs, MASKS.jsonObject],
    thinkingOff: [BY_TEMPLATE],
    continuing: { continue_final_message: true, add_generation_prompt: false },
  },
  { name: 'SGLang', owner: 'sglang', masks: [MASKS.ebnf], thinkingOff: [BY_TEMPLATE] },
  {
    name: 'Ollama',
    // A model from outside Ollama's library is owned by its publisher.
    owner: 'library',
    address: /:11434\//,
    masks: [MASKS.jsonString],
    thinkingOff: [BY_EFFORT],
    cachesBySlot: true,
    needsName: true,
  },
  {
    name: 'OpenAI',
    // Not `openai`, which gateways also call their models' owner.
    owner: 'openai-internal',
    address: /^https:\/\/api\.openai\.com\//,
    masks: [MASKS.jsonObject],
    thinkingOff: ['none', 'minimal', 'low'].map((effort) => ({ reasoning_effort: effort })),
    limits: ['max_completion_tokens', 'max_tokens'],
    needsName: true,
  },
];

const UNKNOWN: Dialect = {
  masks: [MASKS.anyGrammar, MASKS.jsonObject],
  thinkingOff: [{ ...BY_TEMPLATE, ...BY_EFFORT }, BY_TEMPLATE, BY_EFFORT],
};

export const dialectOf = (url: string, owners: readonly string[]): Dialect =>
  DIALECTS.find(({ owner }) => owner && owners.includes(owner)) ??
  DIALECTS.find(({ address }) => address?.test(url)) ??
  UNKNOWN;
