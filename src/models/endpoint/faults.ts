// Says why a server gave no reply, and what to do about it.
import { quote } from '../../errors.ts';
import { parseJson } from '../../json.ts';

export interface Connection {
  /** The address that `/chat/completions` is added to. */
  url: string;
  model: string;
  apiKey?: string;
  timeoutSeconds?: number;
}

export interface Refusal {
  status: number;
  body: string;
  /** From `Retry-After`. A page sees that header only if the server exposes it. */
  waitSeconds?: number;
}

const PROBE_MS = 5000;
const LOOPBACK = /^(?:127(?:\.\d+){3}|\[::1\]|(?:.+\.)?localhost)$/;

/** OpenAI, llama.cpp and Ollama send `error`, older vLLM `message`, and any FastAPI server `detail`. */
function reasonIn(body: string): string {
  const { error, message, detail } = (parseJson(body) ?? {}) as Record<string, unknown>;
  const places = [(error as { message?: unknown } | null)?.message, error, message, detail];
  return places.find((reason) => typeof reason === 'string') ?? body;
}

/** No status sets this apart from a refused field, so it goes by the servers' words. */
export const isOverflow = ({ body }: Refusal): boolean =>
  /context[ _](?:size|length|window)|maximum model length/i.test(reasonIn(body));

/** The header holds seconds or a date. */
export function secondsToWait(retryAfter: string | null): number | undefined {
  if (retryAfter === null) return undefined;
  const seconds = /^[\d.]+$/.test(retryAfter)
    ? Number(retryAfter)
    : (Date.parse(retryAfter) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, seconds);
}

function adviceOn(refusal: Refusal, { model, apiKey }: Connection): string {
  const { status, waitSeconds } = refusal;
  const wait = waitSeconds ? `It asks for a wait of ${Math.ceil(waitSeconds)} seconds.` : 'Wait a while.';
  if (isOverflow(refusal))
    return 'The prompt and its reply do not fit the model’s context. Shorten the problem, or give the server a larger context.';
  if (status === 401 || status === 403)
    return apiKey ? 'Check the key.' : 'It may need a key, and none was sent.';
  if (status === 404 || status === 405)
    return model
      ? `Check the address and the model name, ${quote(model)}.`
      : 'Check the address, and name a model.';
  if (status === 429)
    return `It limits the rate of requests. ${wait} Then try again, with fewer requests at once.`;
  if (status === 503) return `It is busy or still starting. ${wait} Then try again.`;
  if (status < 300) return 'Check the address, and the server’s log.';
  return status < 500 && !model ? 'It may need a model name.' : 'Its log may say more.';
}

export function explainRefusal(refusal: Refusal, connection: Connection): string {
  const { url, apiKey } = connection;
  const detail = reasonIn(refusal.body);
  // Some servers repeat the key in their refusal, and this text is saved with the run.
  const said = quote(apiKey ? detail.replaceAll(apiKey, '[key]') : detail, 300);
  const what = refusal.status < 300 ? 'did not reply with a chat completion' : `answered ${refusal.status}`;
  return `The server at ${url} ${what}${detail.trim() ? `: ${said}` : '.'} ${adviceOn(refusal, connection)}`;
}

function answers(url: string, mode: RequestMode, signal: AbortSignal): Promise<boolean> {
  const soon = AbortSignal.any([signal, AbortSignal.timeout(PROBE_MS)]);
  return fetch(`${url}/models`, { mode, credentials: 'omit', cache: 'no-store', signal: soon }).then(
    () => true,
    () => false,
  );
}

/** A browser gives one error for all of these, so the same server is asked in ways that tell them apart. */
export async function explainNoAnswer(url: string, cause: unknown, signal: AbortSignal): Promise<string> {
  if ((cause as { cause?: { code?: string } }).cause?.code === 'UND_ERR_HEADERS_TIMEOUT')
    return `The server at ${url} did not reply within 300 seconds, the most that Node's fetch waits. Send it fewer requests at once.`;
  const unreachable = `Could not reach ${url}. Check the address, and that the server is running.`;
  const page = (globalThis as { location?: { origin: string; protocol: string; hostname: string } }).location;
  if (!page) return unreachable;
  const server = new URL(url);
  const isLocal = LOOPBACK.test(server.hostname);
  if (await answers(url, 'cors', signal))
    return `The server at ${url} is running, but dropped the request. If that happens again, check its log, and that it allows the headers Content-Type and Authorization (CORS).`;
  if (await answers(url, 'no-cors', signal))
    return `The server at ${url} is running, but does not allow requests from ${page.origin} (CORS). Allow that origin: in Ollama with OLLAMA_ORIGINS, in vLLM with --allowed-origins.`;
  if (page.protocol === 'https:' && server.protocol === 'http:' && !isLocal)
    return `A page on HTTPS may not call ${url}, which is plain HTTP (mixed content). Give the server an https:// address, or forward its port to 127.0.0.1.`;
  return isLocal && !LOOPBACK.test(page.hostname)
    ? `${unreachable} The browser must also let this site reach the local network.`
    : unreachable;
}
