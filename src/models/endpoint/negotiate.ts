// Finds a form of a request that the server accepts, giving up no more of it than it must.
import { ModelError } from '../../errors.ts';
import type { TextRequest } from '../text-model.ts';
import type { Connection } from './connection.ts';
import { explainRefusal, isOverflow, reasonIn } from './faults.ts';
import type { Server } from './listing.ts';
import { type Forms, Phrasing } from './payload.ts';
import type { ServerReply } from './reply.ts';
import { type Answer, post } from './transport.ts';

export interface Accepted {
  reply: ServerReply;
  forms: Forms;
  isJson: boolean;
}

/** The server takes the request in none of its forms. */
export class RefusalError extends ModelError {}

/** llama.cpp answers 500 where a chat template has no system role. */
const isRefusedRole = ({ status, body }: Answer): boolean => status === 500 && /\broles?\b/i.test(body);

export async function negotiate(
  connection: Connection,
  { dialect, model, models }: Server,
  request: TextRequest,
  known: Forms,
  signal: AbortSignal,
): Promise<Accepted> {
  const phrasing = new Phrasing(request, dialect);
  let [certain, guessed, lastGuess]: [Forms, Forms, Forms] = [known, {}, {}];
  for (;;) {
    const forms = { ...certain, ...guessed };
    const answer = await post(connection, { model: model || undefined, ...phrasing.payload(forms) }, signal, {
      onText: request.onText,
      maxTokens: phrasing.maxTokens(forms),
      isFinal: isRefusedRole,
    });
    const { status, reply } = answer;
    if (reply) {
      // Watching must not change a search, so a stream is given up before the token counts are.
      const unstreamed =
        reply.streamed && !reply.usage && !reply.isEndless && phrasing.below(forms, 'stream');
      // Of several guesses only the last is known to have helped, so the others are taken back.
      const isOvershot = Object.keys(guessed).some((name) => !(name in lastGuess));
      if (!unstreamed && !isOvershot) {
        const notes = [...(reply.notes ?? []), ...phrasing.notes(forms)];
        return { reply: { ...reply, notes }, forms, isJson: phrasing.isJson(forms) };
      }
      [certain, guessed, lastGuess] = [{ ...certain, ...lastGuess, ...unstreamed }, {}, {}];
      continue;
    }
    const blamed = phrasing.blame(forms, reasonIn(answer.body));
    // A 500 that outlasts its retries and names a part is a refusal too.
    const isRefused = status === 400 || status === 422 || (status === 500 && blamed?.isNamed);
    if (!isRefused || isOverflow(answer)) throw new ModelError(explainRefusal(answer, connection, models));
    if (!blamed) throw new RefusalError(explainRefusal(answer, connection, models));
    if (blamed.isCertain && !(blamed.name in guessed))
      [certain, lastGuess] = [{ ...certain, ...blamed.change }, {}];
    else [guessed, lastGuess] = [{ ...guessed, ...blamed.change }, blamed.change];
  }
}
