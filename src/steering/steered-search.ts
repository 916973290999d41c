import type { ModelWork, NodeId, Result, Work } from '../search/events.ts';
import type { Outcome } from '../search/method.ts';
import { asRestart } from '../search/responder.ts';
import type { RunningSearch } from '../search/running-search.ts';

/** More than any method asks of one node at once. Past it, the method cannot let go of a pruned node. */
const MAX_REFUSALS = 128;

/** What a method is told of work on a pruned node. */
function deadEnd({ kind }: Work): Result {
  if (kind === 'check') return { check: { status: 'fail', score: 0 } };
  return kind === 'value' ? { value: 0 } : kind === 'reflect' ? { reflection: '' } : { steps: [] };
}

/** Keeps a search, whose method need know nothing of steering, out of pruned branches and below its root. */
export class SteeredSearch {
  /** For this many more replies, the other searches wait. */
  headStart = 0;
  isOver = false;
  /** Work that the method asked for before it was started afresh. It goes ahead, and is told to nobody. */
  private readonly forgotten = new Set<Work>();

  constructor(
    readonly running: RunningSearch,
    /** Added to its lanes, so that the log pairs its work with its own decisions. */
    private readonly firstLane = 0,
  ) {}

  get canWork(): boolean {
    return !this.isOver && this.running.canWork;
  }

  tell(outcome: Outcome): void {
    if (outcome.work.kind !== 'check') this.headStart--;
    if (this.forgotten.delete(outcome.work)) return;
    this.running.search.tell(outcome);
    this.ask();
  }

  /** Gives up all work in the pruned branch. */
  onPrune(): void {
    const { tree, search, modelRequests } = this.running;
    this.running.withdraw();
    this.isOver ||= tree.isPruned(tree.root);
    if (this.isOver) return;
    const refused: Work[] = [];
    for (const request of modelRequests.values()) {
      if (tree.isPruned(request.asked.node)) {
        modelRequests.delete(request.id);
        if (!this.forgotten.delete(request.asked)) refused.push(request.asked);
      } else request.work = this.withoutPruned(request.work);
    }
    search.onPrune?.();
    this.ask(refused);
  }

  /** Takes the method's new work, and answers at once whatever is on a pruned node. */
  ask(refused: Work[] = [], mayRestart = true): void {
    this.admit(refused);
    const refusals = new Map<NodeId, number>();
    // The iterator also reaches what the method asks in answer.
    for (const work of refused) {
      const count = (refusals.get(work.node) ?? 0) + 1;
      if (count > MAX_REFUSALS) return this.restart(mayRestart);
      refusals.set(work.node, count);
      this.running.search.tell({ work, result: deadEnd(work), added: [] });
      this.admit(refused);
    }
  }

  /** A fresh start forgets the pruned node. */
  private restart(allowed: boolean): void {
    const { running } = this;
    this.isOver = !allowed;
    if (this.isOver) return;
    for (const { asked } of [...running.checks, ...running.modelRequests.values()]) this.forgotten.add(asked);
    running.search = running.start();
    this.ask([], false);
  }

  private admit(refused: Work[]): void {
    const { running } = this;
    for (const asked of running.search.ask()) {
      if (running.tree.isPruned(asked.node)) refused.push(asked);
      else running.add(asked, (work) => this.withoutPruned(this.belowRoot(work)));
    }
  }

  private belowRoot(asked: ModelWork): ModelWork {
    if (this.firstLane === 0) return asked;
    const { tree } = this.running;
    const work = { ...asked, lane: this.firstLane + (asked.lane ?? 0) };
    // These two would start again from the problem, and so lose the user's step.
    if (work.kind === 'direct') return { ...work, kind: 'finish', constrained: false };
    if (work.kind !== 'refine') return work;
    return tree.isRevisable(work.node) ? { ...work, kind: 'finish' } : asRestart(work, tree.root);
  }

  /** The model is not shown what the user has pruned. */
  private withoutPruned(work: ModelWork): ModelWork {
    const { failures, lessons } = work;
    if (!failures && !lessons) return work;
    const isKept = (id: NodeId): boolean => !this.running.tree.isPruned(id);
    return { ...work, failures: failures?.filter(isKept), lessons: lessons?.filter(isKept) };
  }
}
