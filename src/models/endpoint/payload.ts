// A request is made of parts. Each has forms from best to barest, for a server that refuses the better ones.
import type { Message } from '../../search/events.ts';
import { withEndMarks } from '../early-stop.ts';
import { LIKELIEST_TOKENS } from '../forks.ts';
import type { TextRequest } from '../text-model.ts';
import type { Dialect } from './dialects.ts';
import { JSON_TOKENS } from './masks.ts';

interface Part {
  forms(request: TextRequest, dialect: Dialect): readonly object[];
  /** How a refusal names it. */
  words: RegExp;
  /** What a run says if the part comes down to its barest form. */
  note?: string;
}

const STREAM = { stream: true, stream_options: { include_usage: true } };
// Servers report these before any mask, so more is better. OpenAI allows 20, and some others 5.
const TOP_LOGPROBS = [20, 5].map((count) => ({ logprobs: true, top_logprobs: count }));
const LIKELIEST = { logprobs: true, top_logprobs: LIKELIEST_TOKENS };
const LIMITS = ['max_tokens', 'max_completion_tokens'];

function withoutSystem([first, second, ...rest]: Message[]): Message[] | undefined {
  if (first?.role !== 'system' || !second) return undefined;
  return [{ ...second, content: `${first.content}\n\n${second.content}`.trim() }, ...rest];
}

/** In the order in which they are suspected of a refusal that names none. */
const PARTS = {
  stream: { forms: ({ onText }) => [onText ? STREAM : {}, {}], words: /\bstream/i },
  thinking: {
    forms: (_, { thinkingOff }) => [...thinkingOff, {}],
    words: /chat_template_kwargs|reasoning|\bthink|'(?:none|minimal|low)'/i,
  },
  probabilities: {
    forms: ({ readFirstToken, readTokens }) => [
      ...(readFirstToken ? TOP_LOGPROBS : readTokens ? [LIKELIEST] : []),
      {},
    ],
    words: /logprobs/i,
  },
  stop: {
    forms: ({ stop = [], endMarks = [] }) =>
      [[...stop, ...endMarks], withEndMarks(stop, endMarks), stop, []].map((all) =>
        all.length > 0 ? { stop: all } : {},
      ),
    words: /\bstop(?:\b|_)/i,
  },
  mask: {
    forms: ({ choices, readFirstToken }, { masks }) => [
      ...masks.map((mask) => (choices && !(readFirstToken && mask.isJson) ? mask.fields(choices) : {})),
      {},
    ],
    words: /grammar|ebnf|structured.outputs|response_format|schema/i,
  },
  topP: { forms: () => [{ top_p: 1 }, {}], words: /top_p\b/i },
  seed: {
    forms: ({ seed }) => [{ seed }, {}],
    words: /seed/i,
    note: 'The server takes no seed, so this search may not come out the same again.',
  },
  temperature: {
    forms: ({ temperature }) => [{ temperature }, {}],
    words: /temperature/i,
    note: 'The server takes no temperature, so it samples at its own.',
  },
  system: {
    forms: ({ messages, opening }, { continuing }) =>
      [messages, withoutSystem(messages) ?? messages].map((chat) =>
        opening
          ? { messages: [...chat, { role: 'assistant', content: opening }], ...continuing }
          : { messages: chat },
      ),
    words: /\broles?\b|'system'|(?:system|developer) (?:message|prompt|instruction)/i,
    note: 'The server takes no system message, so its text opens the first user message.',
  },
  limit: {
    forms: ({ maxTokens }, { limits = LIMITS }) => [...limits.map((name) => ({ [name]: maxTokens })), {}],
    words: /max_(?:completion_|output_)?tokens/i,
    note: 'The server takes no limit on a reply’s tokens, so a token budget may be overrun.',
  },
} satisfies Record<string, Part>;

export type PartName = keyof typeof PARTS;
/** Which form each part has come down to. An unset part has its best. */
export type Forms = Partial<Record<PartName, number>>;

interface Blame {
  name: PartName;
  change: Forms;
  isNamed: boolean;
  /** The server named this part alone. */
  isCertain: boolean;
}

const ENTRIES = Object.entries(PARTS) as [PartName, Part][];

/** One request, in all the ways that it may be put to one kind of server. */
export class Phrasing {
  constructor(
    private readonly request: TextRequest,
    private readonly dialect: Dialect,
  ) {}

  isJson({ mask = 0 }: Forms): boolean {
    const { choices, readFirstToken } = this.request;
    return Boolean(choices && !readFirstToken && this.dialect.masks[mask]?.isJson);
  }

  maxTokens(forms: Forms): number {
    const { maxTokens, spareTokens = 0, choices = [] } = this.request;
    if (!this.isJson(forms)) return maxTokens;
    const needed = this.dialect.masks[forms.mask ?? 0]?.tokens?.(choices) ?? JSON_TOKENS;
    return maxTokens + Math.min(spareTokens, needed);
  }

  payload(forms: Forms): object {
    const request = { ...this.request, maxTokens: this.maxTokens(forms) };
    return ENTRIES.reduce(
      (fields, [name, part]) => ({ ...fields, ...part.forms(request, this.dialect)[forms[name] ?? 0] }),
      {},
    );
  }

  /** The part's next form that changes this request, or nothing if there is none. */
  below(forms: Forms, name: PartName): Forms | undefined {
    const texts = PARTS[name].forms(this.request, this.dialect).map((form) => JSON.stringify(form));
    const now = forms[name] ?? 0;
    const next = texts.findIndex((text, index) => index > now && text !== texts[now]);
    return next < 0 ? undefined : { [name]: next };
  }

  /** What to give up after a refusal. */
  blame(forms: Forms, reason: string): Blame | undefined {
    const suspects = ENTRIES.flatMap(([name, { words }]) => {
      const change = this.below(forms, name);
      return change ? [{ name, change, isNamed: words.test(reason) }] : [];
    });
    const named = suspects.filter(({ isNamed }) => isNamed);
    const suspect = named[0] ?? suspects[0];
    return suspect && { ...suspect, isCertain: named.length === 1 };
  }

  notes(forms: Forms): string[] {
    return ENTRIES.flatMap(([name, { note }]) =>
      note && forms[name] && !this.below(forms, name) ? [note] : [],
    );
  }
}
