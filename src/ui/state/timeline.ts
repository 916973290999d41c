import type { Budget, NodeId, RunEvent } from '../../search/events.ts';
import { Log } from '../../search/log.ts';

/** A reply that only brings steps is shown by the nodes that follow it. */
function isWorthAStop(event: RunEvent): boolean {
  if (event.type !== 'reply') return event.type !== 'prefix';
  const { value, check, reflection } = event.result;
  return value !== undefined || check !== undefined || reflection !== undefined;
}

/** The node that an event is about, if any. */
function subjectOf(event: RunEvent): NodeId | undefined {
  if (event.type === 'node') return event.node.id;
  if (event.type === 'reply') return event.work.node;
  if (event.type === 'steer') return event.steering.node;
  if (event.type === 'end') return event.ending.best;
  if (event.type !== 'decision') return undefined;
  const { decision } = event;
  if (decision.kind === 'beam') return decision.kept[0]?.node;
  const entered = decision.kind === 'select' || decision.kind === 'adapt' ? decision.leaders[0] : undefined;
  return (entered ?? decision).node;
}

/** A run as a row of moments, from 0 (the problem alone) to `last`, and its log as it stood at each. */
export class Timeline {
  /** By moment, the index of the event that makes it. */
  private readonly stops: number[] = [];
  private scanned = 0;
  private past?: Log;

  constructor(
    private readonly whole: Log,
    private readonly firstBudget: Budget,
  ) {}

  get last(): number {
    for (const { events } = this.whole; this.scanned < events.length; this.scanned++) {
      const event = events[this.scanned] as RunEvent;
      if (this.stops.length > 0 ? isWorthAStop(event) : event.type === 'node') this.stops.push(this.scanned);
    }
    return Math.max(0, this.stops.length - 1);
  }

  eventAt(moment: number): RunEvent | undefined {
    return this.whole.events[this.indexAt(moment)];
  }

  /** The first moment that includes the event at this index. */
  momentOf(index: number): number {
    const { last } = this;
    const moment = this.stops.findIndex((stop) => stop >= index);
    return moment < 0 ? last : moment;
  }

  /** The node that the search was busy with. */
  subjectAt(moment: number): NodeId {
    for (let index = this.indexAt(moment); index >= 0; index--) {
      const subject = subjectOf(this.whole.events[index] as RunEvent);
      if (subject !== undefined) return subject;
    }
    return 0;
  }

  /** Going forward costs only the events between. Going back starts again, as a log cannot forget. */
  logAt(moment: number): Log {
    const length = this.indexAt(moment) + 1;
    if (!this.past || this.past.events.length > length) this.past = new Log(this.firstBudget);
    for (const event of this.whole.events.slice(this.past.events.length, length)) this.past.append(event);
    return this.past;
  }

  private indexAt(moment: number): number {
    return this.stops[Math.min(moment, this.last)] ?? -1;
  }
}
