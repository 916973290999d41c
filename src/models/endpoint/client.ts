import { InputError, ModelError } from '../../errors.ts';
import { choiceGrammar } from '../choice-grammar.ts';
import { withEndMarks } from '../early-stop.ts';
import {
  type Connection,
  explainNoAnswer,
  explainRefusal,
  isOverflow,
  type Refusal,
  secondsToWait,
} from './faults.ts';
import { receive, type Received } from './reply.ts';
import type { TextModel, TextRequest } from '../text-model.ts';
import { SilenceAlarm, wait } from '../wait.ts';

const RETRIED_STATUSES = [429, 502, 503, 504];
const RETRY_SECONDS = [0.5, 2];
/** A server that says when to come back gets more tries, unless the user would be left waiting. */
const INVITED_RETRIES = 5;
const LONGEST_WAIT_SECONDS = 60;
// Servers report these before any mask, so more is better. OpenAI allows 20, and some others 5.
const TOP_LOGPROBS = [20, 5];
const STREAM = { stream: true, stream_options: { include_usage: true } };

/**
 * What to add to a plain request, from most to least. Most servers ignore fields that they don't
 * know; one that refuses a set is asked with the next from then on.
 */
function extraFields({ choices, readFirstToken, stop = [], endMarks }: TextRequest): object[] {
  const grammar = choices && choiceGrammar(choices);
  // llama.cpp reads `grammar`, SGLang `ebnf` and vLLM `structured_outputs`.
  const mask = choices && { grammar, ebnf: grammar, structured_outputs: { choice: choices } };
  const chances = readFirstToken
    ? TOP_LOGPROBS.map((count) => ({ logprobs: true, top_logprobs: count }))
    : [];
  const unofficial = { ...mask, chat_template_kwargs: { enable_thinking: false } };
  if (endMarks) {
    const [all, few] = [{ stop: [...stop, ...endMarks] }, { stop: withEndMarks(stop, endMarks) }];
    return [{ ...all, ...unofficial }, { ...few, ...unofficial }, few, unofficial, {}];
  }
  return [...chances, {}].flatMap((official) => [{ ...official, ...unofficial }, official]);
}

/** Nothing if the request is not to be sent again. */
function secondsToRetry({ status, waitSeconds }: Refusal, retries: number): number | undefined {
  if (!RETRIED_STATUSES.includes(status)) return undefined;
  if (waitSeconds === undefined) return RETRY_SECONDS[retries];
  return retries < INVITED_RETRIES && waitSeconds <= LONGEST_WAIT_SECONDS ? waitSeconds : undefined;
}

async function post(
  connection: Connection,
  payload: object,
  signal: AbortSignal,
  onText: TextRequest['onText'],
): Promise<Received & Refusal> {
  const { url, apiKey, timeoutSeconds = 300 } = connection;
  const alarm = new SilenceAlarm(timeoutSeconds);
  // Only events count: a server's keep-alive comments don't show that its model is working.
  const onEvent = (text: string): void => {
    alarm.restart();
    onText?.(text);
  };
  let response: Response | undefined;
  try {
    signal.throwIfAborted();
    response = await fetch(`${url}/chat/completions`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...(apiKey && { authorization: `Bearer ${apiKey}` }) },
      body: JSON.stringify(payload),
      signal: AbortSignal.any([signal, alarm.signal]),
    });
    const waitSeconds = secondsToWait(response.headers.get('retry-after'));
    return { status: response.status, waitSeconds, ...(await receive(response, onEvent)) };
  } catch (cause) {
    signal.throwIfAborted();
    const stall = response
      ? `stalled for ${timeoutSeconds} seconds in the middle of a reply`
      : `did not reply within ${timeoutSeconds} seconds`;
    const message = alarm.signal.aborted
      ? `The server at ${url} ${stall}. Check that it is working, and try again with fewer requests at once.`
      : response
        ? `The server at ${url} broke off in the middle of a reply. Check that it is still running, and try again.`
        : await explainNoAnswer(url, cause, signal);
    throw new ModelError(message, { cause });
  } finally {
    alarm.cancel();
  }
}

export function endpointTextModel(connection: Connection): TextModel {
  const { apiKey = '', timeoutSeconds = 1 } = connection;
  if (!/^[ -~]*$/.test(apiKey))
    throw new InputError('The key holds a character that cannot be sent. Was it copied whole?');
  if (!(timeoutSeconds > 0 && timeoutSeconds <= 86_400))
    throw new InputError('timeoutSeconds must be above 0 and at most 86,400.');
  // Kept by kind of request, so that a refusal of probabilities doesn't cost the masks.
  const firstAccepted = { labels: 0, choice: 0, marked: 0, free: 0 };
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
    let retries = 0;
    const extras = extraFields(request);
    const kind = request.readFirstToken
      ? 'labels'
      : request.choices
        ? 'choice'
        : request.endMarks
          ? 'marked'
          : 'free';
    let streams = canStream && onText !== undefined;
    let streamFailed = false;
    for (let level = firstAccepted[kind]; ;) {
      const payload = { ...plain, ...extras[level], ...(streams && STREAM) };
      const answer = await post(connection, payload, signal, onText);
      const { status, reply, streamed } = answer;
      const isRefused = (status === 400 || status === 422) && !isOverflow(answer);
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
      } else {
        const seconds = secondsToRetry(answer, retries++);
        if (seconds === undefined) throw new ModelError(explainRefusal(answer, connection));
        await wait(seconds, signal);
      }
    }
  };
}
