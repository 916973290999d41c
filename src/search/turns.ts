import { InputError } from '../errors.ts';
import type { ModelWork, NodeId } from './events.ts';
import type { Log } from './log.ts';
import { roleOf } from './roles.ts';

/** A method may alternate between two sorts of work. With one count for both, each model would meet only one. */
const sortOf = (work: ModelWork): string =>
  [work.kind, 'constrained' in work && work.constrained, work.afresh, work.form].join();

/**
 * Gives a writer to work that names none. At each node the writers take turns, starting with the one after its
 * own. A turn is taken when work is asked for, so the models' speed has no part in it.
 */
export class Turns {
  /** By node, then by sort of work, whose turn is next. */
  private readonly next = new Map<NodeId, Map<string, number>>();

  constructor(
    private readonly log: Log,
    private readonly writers: number,
  ) {}

  /** The work as it would be done, if it were asked for now. */
  preview(work: ModelWork): ModelWork {
    if (work.writer !== undefined) return this.checked(work, work.writer);
    // Values are compared with one another, so they all come from one model.
    if (this.writers === 1 || work.kind === 'value' || roleOf(work) !== 'model') return work;
    const { writer } = this.log.node(work.node);
    if (work.kind === 'reflect') return { ...work, writer: writer ?? 0 };
    const sorts = this.next.get(work.node);
    const turn = sorts?.get(sortOf(work)) ?? (writer ?? -1) + 1 + (sorts?.size ?? 0);
    return { ...work, writer: turn % this.writers };
  }

  take(asked: ModelWork): ModelWork {
    const work = this.preview(asked);
    if (work.writer !== asked.writer && work.kind !== 'reflect') {
      const sorts = this.next.get(work.node) ?? new Map<string, number>();
      this.next.set(work.node, sorts.set(sortOf(work), (work.writer ?? 0) + 1));
    }
    return work;
  }

  private checked(work: ModelWork, writer: number): ModelWork {
    if (Number.isInteger(writer) && writer >= 0 && writer < this.writers) return work;
    throw new InputError(`The method asked for writer ${writer}, but they go from 0 to ${this.writers - 1}.`);
  }
}
