import { check, rankAnswers } from './answers.ts';
import { allowance } from './budget.ts';
import type { Decision } from './decisions.ts';
import type { NodeId, ModelWork, WorkOf } from './events.ts';
import type { Best, Method, Search } from './method.ts';
import type { Options, OptionsOf, OptionSpecs } from './options.ts';
import { deriveSeed, randomSource } from './random.ts';
import type { Recorder } from './recorder.ts';
import type { Scheduler } from './scheduler.ts';
import { request, type Script, scripted } from './script.ts';
import { Strand, type StrandRequest } from './strand.ts';

/** The replies that the search from a user's step has to itself. The steps of one expansion share them. */
export const HEAD_START = 48;
/** A user's step may lead nowhere, and the rest of the search is waiting, so it is given up on sooner. */
const IDLE_REPLIES_FROM_A_STEP = 20;
/** More than a method keeps in flight. */
const LANES_A_STRAND = 1000;
/** Requests are numbered from 0, so no request shares a method's seed. */
const METHOD_SEED_INDEX = -1;

export interface StrandsSetup {
  method: Method;
  options: Options;
  seed: number;
}

/** Starts a run's strands, and decides whose requests the scheduler holds. */
export class Strands {
  /** The search from the problem itself. It starts once any earlier attempts are checked. */
  main?: Strand;
  /** Searches from the user's steps, the newest first. */
  private readonly detours: Strand[] = [];
  /** What the user asked for outright: an expansion, or the checks of their answers. */
  private errand?: Strand;
  /** The strands that have work, the errand first. The scheduler holds the requests of the `active` ones. */
  private able: Strand[] = [];
  private active: Strand[] = [];
  private started = 0;
  private requestCount = 0;
  private isPeeking = false;

  constructor(
    private readonly setup: StrandsSetup,
    private readonly recorder: Recorder,
    private readonly scheduler: Scheduler<StrandRequest<ModelWork>>,
  ) {}

  /** Checks are free and may end the run, so they go before work that costs, even another strand's. */
  get next(): StrandRequest | undefined {
    return this.able.find(({ checks }) => checks.length > 0)?.checks[0] ?? this.scheduler.head;
  }

  get isOnErrand(): boolean {
    return this.errand?.canWork ?? false;
  }

  begin(earlier: NodeId[]): void {
    const start = (): void => void (this.main = this.run(this.recorder.tree.root, 0, earlier));
    if (earlier.length === 0) start();
    else this.send(this.checking(earlier, start));
    this.arrange();
  }

  goOnFrom(typed: NodeId): void {
    this.send(this.checking([typed], () => this.follow([typed])));
  }

  expand(work: WorkOf<'propose'>): void {
    this.send(this.expanding(work));
  }

  heedPruning(): void {
    for (const strand of this.active.splice(0)) this.withdraw(strand);
    for (const strand of this.searches) strand.heedPruning();
  }

  /** Counts a reply towards its strand's head start, and towards giving up on the strand. */
  count({ strand, work }: StrandRequest, use: 'new step' | 'judgement' | 'none'): void {
    if (work.kind !== 'check') strand.headStart--;
    if (use === 'none') strand.idleReplies++;
    if (use === 'new step') {
      strand.idleReplies = 0;
      if (this.main) this.main.idleReplies = 0;
    }
    if (strand !== this.main)
      strand.isOver ||= strand.idleReplies >= Math.max(IDLE_REPLIES_FROM_A_STEP, strand.usefulRepeats);
  }

  /**
   * Requests only ever join the back of the scheduler's queue, or leave it. One that was started early
   * therefore still fits the budget in its turn, which keeps concurrency out of a steered search too.
   */
  arrange(): void {
    const able = [...(this.errand ? [this.errand] : []), ...this.searches].filter(({ canWork }) => canWork);
    const first = this.isOnErrand ? this.errand : able.find(({ headStart }) => headStart > 0);
    const active = first ? [first] : able;
    for (const strand of this.active) if (!active.includes(strand)) this.withdraw(strand);
    for (const strand of active) for (const queued of strand.unqueued.splice(0)) this.scheduler.add(queued);
    [this.able, this.active] = [able, active];
  }

  /** What each run of the method would return, the newest first. Asking leaves no trace in any of them. */
  choices(): { steered: Best[]; main?: Best } {
    this.isPeeking = true;
    try {
      return { steered: this.detours.flatMap((strand) => strand.best() ?? []), main: this.main?.best() };
    } finally {
      this.isPeeking = false;
    }
  }

  private get searches(): Strand[] {
    return this.main ? [...this.detours, this.main] : this.detours;
  }

  private withdraw(strand: Strand): void {
    this.scheduler.withdraw(strand.outstanding.keys());
    strand.unqueued = [...strand.outstanding.values()];
  }

  private *checking(nodes: NodeId[], then: () => void): Script {
    for (const node of nodes) yield* check(this.recorder.tree, node);
    then();
  }

  private *expanding(work: WorkOf<'propose'>): Script {
    const fresh = (yield* request(work)).added.filter((node) => this.recorder.tree.isLive(node));
    yield* this.checking(fresh, () => this.follow(fresh));
  }

  private follow(nodes: NodeId[]): void {
    const { tree } = this.recorder;
    const open = nodes.filter((node) => tree.stepsLeft(node) > 0);
    const detours = open.map((node) => {
      const index = ++this.started;
      const text = 'You steered the search here, so the method starts again from this step.';
      this.recorder.decide({ kind: 'custom', node, text }, index * LANES_A_STRAND);
      return Object.assign(this.run(node, index), { headStart: Math.ceil(HEAD_START / open.length) });
    });
    this.detours.unshift(...detours);
  }

  private send(errand: Script): void {
    this.errand = this.strand(this.recorder.tree.root, ++this.started, () =>
      scripted(errand, () => undefined),
    );
  }

  private run(root: NodeId, index: number, earlier: NodeId[] = []): Strand {
    const { method, options, seed } = this.setup;
    const { recorder } = this;
    const tree = recorder.tree.from(root);
    const [random, spare] = [0, 1].map((stream) =>
      randomSource(deriveSeed(seed + stream, METHOD_SEED_INDEX - index)),
    ) as [() => number, () => number];
    return this.strand(root, index, () =>
      method.start({
        tree,
        options: options as OptionsOf<OptionSpecs>,
        earlier: rankAnswers(tree, earlier),
        decide: (decision: Decision, lane = 0) => {
          if (!this.isPeeking) recorder.decide(decision, index * LANES_A_STRAND + lane);
        },
        random: () => (this.isPeeking ? spare() : random()),
        stepsInBudget: () => allowance(recorder.log.budget, recorder.log.spent).steps,
      }),
    );
  }

  private strand(root: NodeId, index: number, start: () => Search): Strand {
    return new Strand({
      tree: this.recorder.tree.from(root),
      start,
      nextId: () => this.requestCount++,
      firstLane: index * LANES_A_STRAND,
    });
  }
}
