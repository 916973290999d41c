// Has a server go on from the start of a reply. Servers differ in whether they can, and in what they send back.
import type { TextRequest } from '../text-model.ts';
import type { Dialect } from './dialects.ts';
import { RefusalError } from './negotiate.ts';
import type { Read } from './reading.ts';

type Complete = (request: TextRequest) => Promise<Read>;

const withoutForking = (request: TextRequest): TextRequest => ({
  ...request,
  opening: undefined,
  readTokens: false,
});

/** Some servers repeat the opening, and some ignore it and write a reply of their own. */
function joined(opening: string, sent: string): string {
  const [firstLine] = /\s*.*/.exec(opening) ?? [opening];
  return sent.startsWith(firstLine) ? sent : opening + sent;
}

/** The reply has `tokens` only as long as the server goes on from openings. */
export async function completeOpening(
  request: TextRequest,
  { continuing }: Dialect,
  complete: Complete,
): Promise<Read> {
  const { opening, onText } = request;
  if (!continuing) return complete(withoutForking(request));
  if (!opening) return complete(request);
  try {
    const got = await complete({ ...request, onText: onText && ((sent) => onText(joined(opening, sent))) });
    const text = got.thinks ? got.reply.text : joined(opening, got.reply.text);
    return {
      ...got,
      reply: { ...got.reply, text, tokens: text.startsWith(opening) ? (got.reply.tokens ?? []) : undefined },
    };
  } catch (error) {
    // If the opening was not the cause, this fails too.
    if (error instanceof RefusalError) return complete(withoutForking(request));
    throw error;
  }
}
