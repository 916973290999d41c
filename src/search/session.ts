import { dequal } from 'dequal/lite';
import { InputError } from '../errors.ts';
import { type Reply, replyWithoutCalls, type Thinker } from '../models/model.ts';
import type { World } from '../tasks/task.ts';
import { allowance } from './budget.ts';
import type { Budget, Ending, NodeId, ReplyEvent, RunEvent, StopReason, Work, WorkOf } from './events.ts';
import type { Method, Search } from './method.ts';
import type { Options, OptionsOf, OptionSpecs } from './options.ts';
import { deriveSeed, randomSource } from './random.ts';
import { defined, Recorder } from './recorder.ts';
import { type Request, Scheduler } from './scheduler.ts';
import type { TreeReader } from './tree.ts';

/** A model that only repeats itself or writes junk is given up on after this many replies for each step of a solution. */
const IDLE_REPLIES_A_STEP = 20;
const MIN_IDLE_REPLIES = 50;
/** More verdicts on one node than any method averages. */
const MAX_VERDICTS = 25;
/** Requests are numbered from 0, so no request shares the method's seed. */
const METHOD_SEED_INDEX = -1;

export interface SessionSetup {
  world: World;
  method: Method;
  options: Options;
  budget: Budget;
  seed: number;
  createThinker: (tree: TreeReader) => Thinker;
}

/**
 * A method, its tree and its outstanding requests. Replies move it on the same way whether they are
 * new or read back from a log; the driver decides when.
 */
export class Session extends Recorder {
  readonly scheduler: Scheduler;
  private readonly search: Search;
  private readonly checks: Request<WorkOf<'check'>>[] = [];
  private requestCount = 0;
  /** The node whose check passed. */
  solution?: NodeId;
  /** Replies of no use since the last new step. */
  private idleReplies = 0;
  private readonly patience: number;

  constructor({ world, method, options, budget, seed, createThinker }: SessionSetup, signal: AbortSignal) {
    super(world, budget);
    this.scheduler = new Scheduler(createThinker(this.tree), this.log, seed, signal);
    this.search = method.start({
      tree: this.tree,
      options: options as OptionsOf<OptionSpecs>,
      decide: (decision, lane) =>
        this.emit(lane ? { type: 'decision', decision, lane } : { type: 'decision', decision }),
      random: randomSource(deriveSeed(seed, METHOD_SEED_INDEX)),
      stepsInBudget: () => allowance(this.log.budget, this.log.spent).steps,
    });
    this.patience = Math.max(
      MIN_IDLE_REPLIES,
      IDLE_REPLIES_A_STEP * this.tree.stepsLeft(this.tree.root),
      this.search.usefulRepeats ?? 0,
    );
    this.ask();
  }

  /** Checks are free and may end the run, so they go before work that costs. */
  get next(): Request<Work> | undefined {
    return this.search.isSettled?.() ? undefined : (this.checks[0] ?? this.scheduler.head);
  }

  get isStalled(): boolean {
    return this.idleReplies >= this.patience;
  }

  async runCheck(node: NodeId): Promise<Reply> {
    const check = await this.tree.world.check(this.tree.state(node));
    return replyWithoutCalls({ check }, 0);
  }

  /** Applies the reply to `next`, and tells the method. */
  settle({ id, work }: Request<Work>, reply: ReplyEvent): void {
    if (work.kind === 'check') this.checks.shift();
    else this.scheduler.remove(id);
    const judgesAfresh = this.judgesAfresh(work);
    const stepsBefore = this.tree.distinctSteps;
    const added = this.record(reply);
    if (this.tree.distinctSteps > stepsBefore) this.idleReplies = 0;
    else if (!judgesAfresh) this.idleReplies++;
    if (reply.result.check?.status === 'pass' && !reply.result.check.provisional) {
      this.solution = work.node;
      return;
    }
    this.search.tell({ work, result: reply.result, added });
    this.ask();
  }

  /** Feeds an earlier log's inputs back in. Nodes and decisions must come out as they did then. */
  replay(events: readonly RunEvent[]): void {
    for (const [index, event] of events.entries()) {
      if (index === this.log.events.length) this.replayInput(event);
      if (!dequal(this.log.events[index], event)) {
        throw new InputError(
          `This run cannot be continued: event ${index} no longer follows from those before it.`,
        );
      }
    }
    this.idleReplies = 0;
  }

  /** Checks the method's choice, if it has not been, and says what the result is worth. */
  async conclude(
    stopReason: StopReason,
    awaitCheck: (check: Promise<Reply>) => Promise<Reply>,
  ): Promise<Ending> {
    this.noteOverspending();
    const best = this.solution === undefined ? this.search.best() : { node: this.solution };
    if (!best) return { status: stopReason === 'cancelled' ? 'cancelled' : 'not-found', stopReason };
    const facts = defined({ stopReason, best: best.node, support: best.support });
    if (stopReason === 'cancelled') return { status: 'cancelled', ...facts };
    const node = this.tree.node(best.node);
    if (node.answer === undefined) return { status: 'not-found', ...facts };
    if (!node.check) {
      this.record(
        this.describe(undefined, { kind: 'check', node: node.id }, await awaitCheck(this.runCheck(node.id))),
      );
    }
    if (node.check?.status === 'fail') return { status: 'not-found', ...facts };
    if (node.check?.provisional && node.check.feedback) this.note(node.check.feedback);
    return {
      status: node.check?.status === 'pass' ? 'verified' : 'unverified',
      ...facts,
      answer: node.answer,
    };
  }

  private judgesAfresh({ kind, node }: Work): boolean {
    const { verdicts, check, reflection } = this.tree.node(node);
    if (kind === 'value') return verdicts.length < MAX_VERDICTS;
    return kind === 'check' ? !check : kind === 'reflect' && !reflection;
  }

  private noteOverspending(): void {
    const { budget, spent } = this.log;
    if (budget.steps === undefined || spent.steps <= budget.steps) return;
    this.note(`This method overspends: it used ${spent.steps} steps of a budget of ${budget.steps}.`);
  }

  private note(text: string): void {
    if (!this.log.notes.includes(text)) this.emit({ type: 'note', text });
  }

  private replayInput(event: RunEvent): void {
    if (event.type === 'node' || event.type === 'decision') return;
    if (event.type !== 'reply') {
      this.emit(event);
    } else if (event.request === undefined) {
      this.record(event);
    } else if (this.next?.id === event.request) {
      this.settle(this.next, { ...event, work: defined(this.next.work) });
    }
  }

  private ask(): void {
    for (const work of this.search.ask()) {
      const id = this.requestCount++;
      // Settled now, because when the request starts depends on the concurrency.
      if (work.kind === 'propose' && this.tree.hasStrayed(work.node)) work.listChoices = true;
      if (work.kind === 'check') this.checks.push({ id, work });
      else this.scheduler.add({ id, work });
    }
  }
}
