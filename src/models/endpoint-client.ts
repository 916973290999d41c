import { InputError, ModelError, quote } from '../errors.ts';
import { choiceGrammar } from './choice-grammar.ts';
import { parseJson, receive, type Received } from './endpoint-reply.ts';
import type { TextModel, TextRequest } from './text-model.ts';

interface Connection {
  /** The address that `/chat/completions` is added to. */
  url: string;
  model: string;
  apiKey?: string;
  timeoutSeconds?: number;
}

const RETRY_DELAYS_MS = [500, 2000];
const RETRIED_STATUSES = [429, 502, 503, 504];
// Servers report these before any mask, so more is better. OpenAI allows 20, and some others 5.
const TOP_LOGPROBS = [20, 5];
const STREAM = { stream: true, stream_options: { include_usage: true } };

/**
 * What to add to a plain request, from most to least. Most servers ignore fields that they don't
 * know; one that refuses a set is asked with the next from then on.
 */
function extraFields({ choices, readFirstToken }: TextRequest): object[] {
  const grammar = choices && choiceGrammar(choices);
  // llama.cpp reads `grammar`, SGLang `ebnf` and vLLM `structured_outputs`.
  const mask = choices && { grammar, ebnf: grammar, structured_outputs: { choice: choices } };
  const chances = readFirstToken
    ? TOP_LOGPROBS.map((count) => ({ logprobs: true, top_logprobs: count }))
    : [];
  const unofficial = { ...mask, chat_template_kwargs: { enable_thinking: false } };
  return [...chances, {}].flatMap((official) => [{ ...official, ...unofficial }, official]);
}

function explain(status: number, body: string, { url, model, apiKey }: Connection): string {
  const { error } = (parseJson(body) ?? {}) as { error?: string | { message?: unknown } | null };
  const detail =
    typeof error === 'string' ? error : typeof error?.message === 'string' ? error.message : body;
  // Some servers repeat the key in their refusal, and this text is saved with the run.
  const said = quote(apiKey ? detail.replaceAll(apiKey, '[key]') : detail, 300);
  if (status < 300) return `The server at ${url} did not reply with a chat completion: ${said}`;
  const hints: Record<number, string> = {
    401: ' Check the key.',
    403: ' Check the key.',
    404: ` Check the address and the model name, ${quote(model)}.`,
  };
  return `The server at ${url} answered ${status}: ${said}${hints[status] ?? ''}`;
}

async function post(
  connection: Connection,
  payload: object,
  signal: AbortSignal,
  onText: TextRequest['onText'],
): Promise<Received & { status: number }> {
  const { url, apiKey, timeoutSeconds = 300 } = connection;
  const aborter = new AbortController();
  const abort = (): void => aborter.abort();
  const timer = setTimeout(abort, timeoutSeconds * 1000);
  signal.addEventListener('abort', abort);
  let response: Response | undefined;
  try {
    signal.throwIfAborted();
    response = await fetch(`${url}/chat/completions`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...(apiKey && { authorization: `Bearer ${apiKey}` }) },
      body: JSON.stringify(payload),
      signal: aborter.signal,
    });
    return { status: response.status, ...(await receive(response, onText)) };
  } catch (cause) {
    signal.throwIfAborted();
    if (response && !aborter.signal.aborted)
      throw new ModelError(`The server at ${url} broke off in the middle of a reply.`, { cause });
    const message = aborter.signal.aborted
      ? `The server at ${url} did not reply within ${timeoutSeconds} seconds.`
      : (cause as { cause?: { code?: string } }).cause?.code === 'UND_ERR_HEADERS_TIMEOUT'
        ? `The server at ${url} did not reply within 300 seconds, the most that Node's fetch waits. Send it fewer requests at once.`
        : `Could not reach ${url}. Check that the server is running and, for a page, that it allows the page's origin.`;
    throw new ModelError(message, { cause });
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', abort);
  }
}

export function endpointTextModel(connection: Connection): TextModel {
  const { apiKey = '', timeoutSeconds = 1 } = connection;
  if (!/^[ -~]*$/.test(apiKey))
    throw new InputError('The key holds a character that cannot be sent. Was it copied whole?');
  if (!(timeoutSeconds > 0 && timeoutSeconds <= 86_400))
    throw new InputError('timeoutSeconds must be above 0 and at most 86,400.');
  // Kept by kind of request, so that a refusal of probabilities doesn't cost the masks.
  const firstAccepted = { labels: 0, choice: 0, free: 0 };
  let canStream = true;
  return async (request, signal) => {
    const { messages, temperature, seed, maxTokens, stop, onText } = request;
    const plain = {
      model: connection.model || undefined,
      messages,
      temperature,
      top_p: 1,
      seed,
      max_tokens: maxTokens,
      stop,
    };
    const delays = [...RETRY_DELAYS_MS];
    const extras = extraFields(request);
    const kind = request.readFirstToken ? 'labels' : request.choices ? 'choice' : 'free';
    let streams = canStream && onText !== undefined;
    let streamFailed = false;
    for (let level = firstAccepted[kind]; ;) {
      const payload = { ...plain, ...extras[level], ...(streams && STREAM) };
      const { status, body, reply, streamed } = await post(connection, payload, signal, onText);
      const isRefused = status === 400 || status === 422;
      // Watching must not change a search, so a stream is given up before a mask or the token counts are.
      if (streams && (isRefused || (reply && streamed && !reply.usage))) {
        [streams, streamFailed] = [false, true];
      } else if (status < 300 && reply) {
        firstAccepted[kind] = level;
        if (streamFailed) canStream = false;
        return reply;
      } else if (isRefused && level < extras.length - 1) {
        level++;
        [streams, streamFailed] = [streamFailed, false];
      } else if (RETRIED_STATUSES.includes(status) && delays.length > 0) {
        await new Promise((resolve) => setTimeout(resolve, delays.shift()));
      } else {
        throw new ModelError(explain(status, body, connection));
      }
    }
  };
}
