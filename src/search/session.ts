import { dequal } from 'dequal/lite';
import { InputError } from '../errors.ts';
import { candidates, choose } from './choice.ts';
import type {
  Budget,
  Ending,
  NodeId,
  ReplyEvent,
  RunEvent,
  Steering,
  StopReason,
  ModelWork,
  Work,
} from './events.ts';
import type { Best } from './method.ts';
import { defined, Recorder } from './recorder.ts';
import { type Reply, replyWithoutCalls, type Responder } from './responder.ts';
import { Scheduler } from './scheduler.ts';
import {
  expansionWork,
  faultIn,
  refusalOf,
  type SteeringChoices,
  stepsToSuggest,
} from '../steering/choices.ts';
import type { StrandRequest } from './strand.ts';
import { Strands, type StrandsSetup } from './strands.ts';
import type { TreeReader } from './tree.ts';
import type { World } from './world.ts';

/** A model that only repeats itself or writes junk is given up on after this many replies for each step of a solution. */
const IDLE_REPLIES_A_STEP = 20;
const MIN_IDLE_REPLIES = 50;
/** More verdicts on one node than any method averages. */
const MAX_VERDICTS = 25;

export interface SessionSetup extends StrandsSetup {
  world: World;
  budget: Budget;
  /** Whole answers from an earlier run. */
  attempts: string[];
  createResponder: (tree: TreeReader) => Responder;
}

/**
 * A method, its tree and its outstanding requests. Replies and steering move it on the same way whether
 * they are new or read back from a log; the driver decides when.
 */
export class Session extends Recorder {
  readonly scheduler: Scheduler<StrandRequest<ModelWork>>;
  private readonly strands: Strands;
  /** The node whose check passed. */
  solution?: NodeId;
  private readonly patience: number;
  private known?: { events: number; best?: Best };

  constructor(
    private readonly setup: SessionSetup,
    signal: AbortSignal,
  ) {
    const { world, budget, seed, attempts, createResponder } = setup;
    super(world, budget);
    this.scheduler = new Scheduler(createResponder(this.tree), this.log, seed, signal);
    this.strands = new Strands(setup, this, this.scheduler);
    this.patience = Math.max(MIN_IDLE_REPLIES, IDLE_REPLIES_A_STEP * this.tree.stepsLeft(this.tree.root));
    if (attempts.length > 0) this.emit({ type: 'attempts', texts: attempts });
    this.strands.begin(attempts.map((text) => this.tree.addEarlier(text)));
  }

  get next(): StrandRequest | undefined {
    return this.strands.next;
  }

  /** Whether `next` is work that the user asked for, which does not wait out a pause. */
  get isOnErrand(): boolean {
    return this.strands.isOnErrand;
  }

  get isStalled(): boolean {
    const { main } = this.strands;
    return main !== undefined && main.idleReplies >= Math.max(this.patience, main.usefulRepeats);
  }

  /** What the run would return now. */
  get best(): Best | undefined {
    if (this.solution !== undefined) return { node: this.solution };
    const events = this.log.events.length;
    if (this.known?.events !== events)
      this.known = { events, best: choose(this.tree, candidates(this.tree, this.strands)) };
    return this.known.best;
  }

  async runCheck(node: NodeId): Promise<Reply> {
    const check = await this.tree.world.check(this.tree.state(node));
    return replyWithoutCalls({ check }, 0);
  }

  /** Applies the reply to `next`, and tells the method. */
  settle(request: StrandRequest, reply: ReplyEvent): void {
    const { id, work, asked, strand } = request;
    strand.remove(request);
    this.scheduler.remove(id);
    const judgesAfresh = this.judgesAfresh(work);
    const stepsBefore = this.tree.distinctSteps;
    const added = this.record(reply);
    const isNews = this.tree.distinctSteps > stepsBefore;
    this.strands.count(request, isNews ? 'new step' : judgesAfresh ? 'judgement' : 'none');
    if (reply.result.check?.status === 'pass' && !reply.result.check.provisional) {
      this.solution = work.node;
      return;
    }
    strand.tell({ work: asked, result: reply.result, added });
    this.strands.arrange();
  }

  addBudget(added: Budget): void {
    this.emit({ type: 'budget', added });
    // A vote that was settled may be open again.
    this.strands.arrange();
  }

  refusalOf(steering: Steering): string | undefined {
    return this.ruleAgainst(steering) ?? this.lackOfBudget(steering.action, steering.node);
  }

  choicesAt(node: NodeId): SteeringChoices {
    const [prune, expand, type] = (['prune', 'expand', 'type'] as const).map(
      (action) => refusalOf(this.tree, action, node) ?? this.lackOfBudget(action, node),
    );
    const steps = type === undefined ? stepsToSuggest(this.tree, node) : [];
    const { world } = this.tree;
    const wholeAnswers = !world.legal && world.stepsLeft(world.root) === 1;
    return { refusals: defined({ prune, expand, type }), steps, wholeAnswers };
  }

  /** The steering must be one that `refusalOf` allows. */
  steer(steering: Steering): void {
    const { tree, strands } = this;
    const { node } = steering;
    const repeats = steering.action === 'prune' ? tree.prune(node) : [];
    this.emit({ type: 'steer', steering, ...(repeats.length > 0 && { repeats }) });
    if (steering.action === 'prune') strands.heedPruning();
    else if (steering.action === 'type') strands.goOnFrom(tree.addTyped(node, steering.text));
    else strands.expand(expansionWork(tree, node, this.setup.options));
    strands.arrange();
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
  }

  /** Checks what the run might return, where that has not been, and says what the result is worth. */
  async conclude(
    stopReason: StopReason,
    awaitCheck: (check: Promise<Reply>) => Promise<Reply>,
  ): Promise<Ending> {
    const { tree } = this;
    this.noteOverspending();
    const among = this.solution === undefined ? candidates(tree, this.strands) : [{ node: this.solution }];
    for (const { node } of stopReason === 'cancelled' ? [] : among) {
      if (!tree.isComplete(node) || tree.node(node).check) continue;
      this.record(this.describe(undefined, { kind: 'check', node }, await awaitCheck(this.runCheck(node))));
    }
    const best = choose(tree, among);
    if (!best) return { status: stopReason === 'cancelled' ? 'cancelled' : 'not-found', stopReason };
    const facts = defined({ stopReason, best: best.node, support: best.support });
    if (stopReason === 'cancelled') return { status: 'cancelled', ...facts };
    const { answer, check } = tree.node(best.node);
    if (answer === undefined || check?.status === 'fail') return { status: 'not-found', ...facts };
    if (check?.provisional && check.feedback) this.note(check.feedback);
    return { status: check?.status === 'pass' ? 'verified' : 'unverified', ...facts, answer };
  }

  private ruleAgainst(steering: Steering): string | undefined {
    const refusal = refusalOf(this.tree, steering.action, steering.node);
    return (
      refusal ?? (steering.action === 'type' ? faultIn(this.tree, steering.node, steering.text) : undefined)
    );
  }

  private lackOfBudget(action: Steering['action'], node: NodeId): string | undefined {
    return action !== 'expand' || this.scheduler.canAfford(expansionWork(this.tree, node, this.setup.options))
      ? undefined
      : 'The budget has no room for an expansion.';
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
    if (event.type === 'node' || event.type === 'decision' || event.type === 'attempts') return;
    if (event.type === 'steer') {
      if (this.ruleAgainst(event.steering) === undefined) this.steer(event.steering);
    } else if (event.type === 'budget') {
      this.addBudget(event.added);
    } else if (event.type !== 'reply') {
      this.emit(event);
      // A run that ended is given fresh patience. One that crashed goes on as it would have.
      if (event.type === 'end' && this.strands.main) this.strands.main.idleReplies = 0;
    } else if (event.request === undefined) {
      this.record(event);
    } else if (this.next?.id === event.request) {
      this.settle(this.next, { ...event, work: defined(this.next.work) });
    }
  }
}
