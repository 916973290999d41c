import type { Decision } from './decisions.ts';
import type { Budget, LoggedCall, Message, NodeId, ReplyEvent, RunEvent, Work } from './events.ts';
import { Log } from './log.ts';
import type { Call, Reply } from './responder.ts';
import { Tree } from './tree.ts';
import type { World } from './world.ts';

/** Leaves out undefined fields, so that an event equals itself after a trip through JSON. */
export function defined<Fields extends object>(fields: Fields): Fields {
  const kept = {} as Fields;
  for (const name in fields) if (fields[name] !== undefined) kept[name] = fields[name];
  return kept;
}

/** Writes a run's log, and keeps its tree in step. */
export class Recorder {
  readonly log: Log;
  readonly tree: Tree;
  private readonly prefixIds = new Map<string, number>();

  constructor(world: World, budget: Budget) {
    this.log = new Log(budget);
    this.tree = new Tree(world, this.log, (node) => this.emit({ type: 'node', node: defined(node) }));
  }

  emit(event: RunEvent): void {
    if (event.type === 'prefix') this.prefixIds.set(JSON.stringify(event.messages), event.id);
    this.log.append(event);
  }

  decide(decision: Decision, lane: number): void {
    this.emit(lane ? { type: 'decision', decision, lane } : { type: 'decision', decision });
  }

  note(text: string): void {
    if (!this.log.notes.includes(text)) this.emit({ type: 'note', text });
  }

  /** Logs what a reply shares with others, once, and returns the reply's own event. */
  describe(request: number | undefined, work: Work, reply: Reply): ReplyEvent {
    const { result, cost, notes } = reply;
    for (const text of notes) this.note(text);
    const calls = this.logCalls(reply.calls);
    return defined({ type: 'reply', request, work: defined(work), result: defined(result), calls, cost });
  }

  /** Logs each prefix that is new, and returns the calls as an event holds them. */
  logCalls(calls: readonly Call[]): LoggedCall[] {
    return calls.map((call) => defined({ ...call, prefix: this.prefixId(call.prefix) }));
  }

  /** Logs a reply and the nodes that it makes. */
  record(reply: ReplyEvent): NodeId[] {
    this.emit(reply);
    return this.tree.grow(reply);
  }

  private prefixId(messages: Message[]): number {
    const known = this.prefixIds.get(JSON.stringify(messages));
    if (known !== undefined) return known;
    const id = this.prefixIds.size;
    this.emit({ type: 'prefix', id, messages });
    return id;
  }
}
