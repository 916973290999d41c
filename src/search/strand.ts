import type { NodeId, Result, ModelWork, Work, WorkOf } from './events.ts';
import type { Best, Outcome, Search } from './method.ts';
import type { Request } from './scheduler.ts';
import type { TreeReader } from './tree.ts';

/** More than any method asks of one node at once. Past it, the method cannot let go of a pruned node. */
const MAX_REFUSALS = 128;

export interface StrandRequest<Kind extends Work = Work> extends Request<Kind> {
  strand: Strand;
  /** As the method put it. `work` is what is done. */
  asked: Work;
}

export interface StrandSetup {
  /** Its root is where the strand starts. */
  tree: TreeReader;
  start: () => Search;
  nextId: () => number;
  /** Added to its lanes, so that the log pairs its work with its own decisions. */
  firstLane: number;
}

/** What a method is told of work on a pruned node: it is a dead end. */
function deadEnd({ kind }: Work): Result {
  if (kind === 'check') return { check: { status: 'fail', score: 0 } };
  return kind === 'value' ? { value: 0 } : kind === 'reflect' ? { reflection: '' } : { steps: [] };
}

/**
 * One run of a method, and what it is waiting for. A search that nobody steers is a single strand.
 * Each step from the user starts another, which takes that step for the root of the tree.
 */
export class Strand {
  readonly tree: TreeReader;
  readonly checks: StrandRequest<WorkOf<'check'>>[] = [];
  readonly outstanding = new Map<number, StrandRequest<ModelWork>>();
  /** The outstanding requests that the scheduler does not have. */
  unqueued: StrandRequest<ModelWork>[] = [];
  /** For this many more replies, the other strands wait. */
  headStart = 0;
  /** Replies of no use since the last new step. */
  idleReplies = 0;
  isOver = false;
  private search: Search;
  /** Work that the method asked for before it was started afresh. It goes ahead, and is told to nobody. */
  private readonly forgotten = new Set<Work>();

  constructor(private readonly setup: StrandSetup) {
    this.tree = setup.tree;
    this.search = setup.start();
    this.ask([]);
  }

  get canWork(): boolean {
    return !this.isOver && this.checks.length + this.outstanding.size > 0 && !this.search.isSettled?.();
  }

  get usefulRepeats(): number {
    return this.search.usefulRepeats ?? 0;
  }

  best(): Best | undefined {
    return this.tree.isPruned(this.tree.root) ? undefined : this.search.best();
  }

  remove({ id, work }: StrandRequest): void {
    if (work.kind === 'check') this.checks.shift();
    else this.outstanding.delete(id);
  }

  tell(outcome: Outcome): void {
    if (this.forgotten.delete(outcome.work)) return;
    this.search.tell(outcome);
    this.ask([]);
  }

  /** Gives up all work in the pruned branch. The scheduler must hold none of this strand's requests. */
  heedPruning(): void {
    this.isOver ||= this.tree.isPruned(this.tree.root);
    if (this.isOver) return;
    const refused: Work[] = [];
    for (const request of this.outstanding.values()) {
      if (this.tree.isPruned(request.asked.node)) {
        this.outstanding.delete(request.id);
        if (!this.forgotten.delete(request.asked)) refused.push(request.asked);
      } else request.work = this.withoutPruned(request.work);
    }
    this.unqueued = [...this.outstanding.values()];
    this.search.onPrune?.();
    this.ask(refused);
  }

  private ask(refused: Work[], mayRestart = true): void {
    this.admit(refused);
    if (refused.length === 0) return;
    const refusals = new Map<NodeId, number>();
    // The iterator also reaches what the method asks in answer.
    for (const work of refused) {
      const count = (refusals.get(work.node) ?? 0) + 1;
      if (count > MAX_REFUSALS) return this.restart(mayRestart);
      refusals.set(work.node, count);
      this.search.tell({ work, result: deadEnd(work), added: [] });
      this.admit(refused);
    }
  }

  /** A fresh start forgets the pruned node. */
  private restart(allowed: boolean): void {
    this.isOver = !allowed;
    if (this.isOver) return;
    for (const { asked } of [...this.checks, ...this.outstanding.values()]) this.forgotten.add(asked);
    this.search = this.setup.start();
    this.ask([], false);
  }

  private admit(refused: Work[]): void {
    for (const asked of this.search.ask()) {
      if (this.tree.isPruned(asked.node)) {
        refused.push(asked);
        continue;
      }
      const origin = { id: this.setup.nextId(), strand: this, asked };
      if (asked.kind === 'check') {
        this.checks.push({ ...origin, work: asked });
        continue;
      }
      const request = { ...origin, work: this.withoutPruned(this.fitted(asked)) };
      this.outstanding.set(request.id, request);
      this.unqueued.push(request);
    }
  }

  private fitted(asked: ModelWork): ModelWork {
    const { tree, firstLane } = this.setup;
    // Settled now, because when the request starts depends on the concurrency.
    if (asked.kind === 'propose' && tree.hasStrayed(asked.node)) asked.listChoices = true;
    if (firstLane === 0) return asked;
    const work = { ...asked, lane: firstLane + (asked.lane ?? 0) };
    // These two would start again from the problem, and so lose the user's step.
    if (work.kind === 'direct') return { ...work, kind: 'finish', constrained: false };
    if (work.kind !== 'refine') return work;
    return tree.isRevisable(work.node)
      ? { ...work, kind: 'finish' }
      : { ...work, kind: 'finish', node: tree.root, failures: [...(work.failures ?? []), work.node] };
  }

  /** The model is not shown what the user has pruned. */
  private withoutPruned(work: ModelWork): ModelWork {
    const { failures, lessons } = work;
    if (!failures && !lessons) return work;
    const isKept = (id: NodeId): boolean => !this.tree.isPruned(id);
    return { ...work, failures: failures?.filter(isKept), lessons: lessons?.filter(isKept) };
  }
}
