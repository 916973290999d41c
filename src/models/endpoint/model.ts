import pLimit from 'p-limit';
import { InputError } from '../../errors.ts';
import { resolveOptions, whole } from '../../search/options.ts';
import { endpointTextModel } from './client.ts';
import { type TextListener, withLiveText } from '../live-text.ts';
import type { Model } from '../model.ts';
import { PromptedResponder } from '../prompted.ts';
import type { TextModel } from '../text-model.ts';
import { DEFAULT_CONCURRENCY, describeEndpoint } from './description.ts';

export interface EndpointOptions {
  /** The server's address, with or without `/v1`. */
  url: string;
  /** May be left out for a server with one model. */
  model?: string;
  /** Sent as a bearer token, and never stored with a run. */
  apiKey?: string;
  /** How long to wait for a reply, or for the next part of a streamed one. The default is 300. */
  timeoutSeconds?: number;
  /** The most requests at the server at once. It changes the speed, never the search. The default is 4. */
  concurrency?: number;
  /** Called as replies are written. With it, the server is asked to stream them. */
  onText?: TextListener;
}

const OPTIONS = { concurrency: whole('Requests at once', '', DEFAULT_CONCURRENCY, 256) };

/** Shorter keys are placeholders such as "ollama", which an address or a reply may hold by chance. */
const MIN_SECRET_LENGTH = 16;

/** Some gateways put their refusal, key and all, in a reply. */
function blanking(key: string, send: TextModel): TextModel {
  return async (request, signal) => {
    const reply = await send(request, signal);
    return { ...reply, text: reply.text.replaceAll(key, '[key]') };
  };
}

/** A model behind an OpenAI-compatible server. Nothing is sent before a run needs it. */
export function endpointModel(options: EndpointOptions): Model {
  const description = describeEndpoint(options);
  const concurrency = Number(
    resolveOptions(OPTIONS, { concurrency: options.concurrency }, 'endpoint').concurrency,
  );
  // `fetch` drops the spaces around a key, so that is the form in which a server repeats it.
  const apiKey = options.apiKey?.trim();
  const connection = endpointTextModel({ ...options, ...description, apiKey });
  const isSecret = apiKey !== undefined && apiKey.length >= MIN_SECRET_LENGTH;
  if (isSecret && `${description.url} ${description.model}`.includes(apiKey))
    throw new InputError(
      'The server address or the model name holds the key. Remove it: both are saved with each run.',
    );
  const [send, limit] = [isSecret ? blanking(apiKey, connection) : connection, pLimit(concurrency)];
  const text = withLiveText((request, signal) => limit(send, request, signal), options.onText);
  return {
    description,
    concurrency,
    thinker: (tree, wording) => new PromptedResponder(text, tree, wording, { takesEndMarks: true }),
  };
}
