// Talks to one model on a server.
import pLimit from 'p-limit';
import { ModelError } from '../../errors.ts';
import { kindOf, type ReplyKind, type TextModel, type TextRequest } from '../text-model.ts';
import { THINKING_TOKENS } from '../thinking.ts';
import { Asker } from './asker.ts';
import { type Connection, connectionTo, type Target } from './connection.ts';
import { identify } from './listing.ts';
import { JSON_TOKENS } from './masks.ts';
import { completeOpening } from './openings.ts';
import type { Read } from './reading.ts';
import { Siblings } from './siblings.ts';

/** One for each kind of reply, so that what a server refuses in one kind is not lost to the others. */
type Askers = Record<ReplyKind, Asker>;

export class Client {
  private askers?: Askers;
  private readonly inTurn = pLimit(1);
  private readonly siblings = new Siblings();

  constructor(private readonly connection: Connection) {}

  /** The most that a reply of this kind may need beyond its `maxTokens`. */
  readonly spareTokens = (kind: ReplyKind): number =>
    (this.askers?.[kind].thinks === false ? 0 : THINKING_TOKENS) + (kind === 'free' ? 0 : JSON_TOKENS);

  readonly text: TextModel = async (request, signal) => (await this.send(request, signal)).reply;

  async send(request: TextRequest, signal: AbortSignal): Promise<Read> {
    const askers = await this.inTurn(async () => (this.askers ??= await this.meet(signal)));
    const asker = askers[kindOf(request)];
    const { dialect } = asker.server;
    const complete = (asked: TextRequest): Promise<Read> => asker.complete(asked, signal);
    try {
      return await this.siblings.send(request, dialect.cachesBySlot ?? false, (sibling) =>
        completeOpening(sibling, dialect, complete),
      );
    } catch (error) {
      // By the next try, another server or model may be at that address.
      if (error instanceof ModelError) this.askers = undefined;
      throw error;
    }
  }

  private async meet(signal: AbortSignal): Promise<Askers> {
    const server = await identify(this.connection, signal);
    const asker = (): Asker => new Asker(this.connection, server);
    return { label: asker(), choice: asker(), free: asker() };
  }
}

export const endpointTextModel = (target: Target): TextModel => new Client(connectionTo(target)).text;
