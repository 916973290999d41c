import type { WrittenStep, NodeFacts, NodeId, ReplyEvent, WorkOf } from './events.ts';
import type { Log, TreeNode } from './log.ts';
import { type Move, movesFrom } from './moves.ts';
import type { Applied, World } from './world.ts';

/** What methods and responders may read of the tree. Only the driver grows it. */
export type TreeReader<State = unknown> = Omit<Tree<State>, 'grow' | 'addTyped' | 'addEarlier' | 'prune'>;

interface Origin extends Pick<NodeFacts, 'request' | 'byUser'> {
  /** Whether a state that is already in the tree is merged into its first node. */
  merge?: boolean;
}

/** Where steps cannot be listed, bans go into the prompt, so only the latest are kept. */
const MAX_WRITTEN_BANS = 12;

/** The log's nodes together with their task states. */
export class Tree<State = unknown> {
  private readonly states = new Map<NodeId, State>();
  private readonly firstByKey = new Map<string, NodeId>();
  /** For each node, the first child with each state. */
  private readonly childByKey = new Map<NodeId, Map<string, NodeId>>();
  private readonly knownMoves = new Map<NodeId, Move<State>[] | undefined>();
  private readonly seenSteps = new Set<string>();
  private readonly strayed = new Set<NodeId>();
  /** For each node at or below a step from the user, that step. States merge only under the same one. */
  private readonly scopes = new Map<NodeId, NodeId>();
  private readonly pruned = new Set<NodeId>();
  private readonly prunedSteps = new Map<string, NodeId>();
  readonly root: NodeId = 0;
  /** Each finished answer as it is made, and again whenever it is checked or valued. */
  readonly answerNews: NodeId[] = [];
  readonly answersByUser: NodeId[] = [];
  /** Counts steps that are news. It stalls when a model only repeats itself. */
  distinctSteps = 0;

  constructor(
    readonly world: World<State>,
    private readonly log: Log,
    private readonly emit: (node: NodeFacts) => void,
  ) {
    this.states.set(this.root, world.root);
    emit({ id: this.root, text: world.problem, state: world.describe(world.root) });
  }

  /** The same tree, for a search that starts at `root`. */
  from(root: NodeId): TreeReader<State> {
    return root === this.root ? this : (Object.create(this, { root: { value: root } }) as Tree<State>);
  }

  node(id: NodeId): Readonly<TreeNode> {
    return this.log.node(id);
  }

  state(id: NodeId): State {
    if (!this.states.has(id)) throw new RangeError(`Node ${id} has no state.`);
    return this.states.get(id) as State;
  }

  get size(): number {
    return this.log.nodes.length;
  }

  /** The nodes from the root down to `id`. */
  path(id: NodeId): readonly Readonly<TreeNode>[] {
    const path = this.log.path(id);
    const { depth } = this.node(this.root);
    return depth > 0 && path[depth]?.id === this.root ? path.slice(depth) : path;
  }

  /** Equal for nodes whose states are worth the same. */
  key(id: NodeId): string {
    return this.world.key(this.state(id));
  }

  /** Not rejected, not merged into an earlier node, and not pruned by the user. */
  isLive(id: NodeId): boolean {
    const { rejected, duplicateOf } = this.node(id);
    return rejected === undefined && duplicateOf === undefined && !this.pruned.has(id);
  }

  /** At or below a node that the user pruned, or a repeat of one. */
  isPruned(id: NodeId): boolean {
    return this.pruned.has(id);
  }

  /** The pruned node that a step from `parent` to `state` would repeat. */
  prunedTwin(parent: NodeId, state: State): NodeId | undefined {
    return this.prunedSteps.size === 0 ? undefined : this.prunedSteps.get(this.stepKey(parent, state));
  }

  /** A whole answer, which a further step would revise. */
  isRevisable(id: NodeId): boolean {
    return this.isComplete(id) && this.stepsLeft(id) > 0;
  }

  isComplete(id: NodeId): boolean {
    return this.node(id).answer !== undefined;
  }

  stepsLeft(id: NodeId): number {
    return this.world.stepsLeft(this.state(id));
  }

  voteKey(id: NodeId): string | undefined {
    return this.isComplete(id) ? this.world.answer(this.state(id))?.voteKey : undefined;
  }

  /** The legal moves that `ban` does not name; undefined where steps cannot be listed. */
  moves(id: NodeId, ban: readonly string[] = []): readonly Move<State>[] | undefined {
    const all = this.listMoves(id);
    return ban.length === 0
      ? all
      : all?.filter(({ spellings }) => !spellings.some((step) => ban.includes(step)));
  }

  /** A `ban` that excludes the steps to these children of a node: by default, to all of them. */
  triedSteps(id: NodeId, children?: readonly NodeId[]): string[] {
    const tried = children
      ? new Map(children.map((child) => [this.key(child), child]))
      : this.childByKey.get(id);
    if (!tried) return [];
    const moves = this.listMoves(id);
    if (moves) return moves.flatMap((move) => (tried.has(move.key) ? [move.spellings[0]] : []));
    const latest = children ?? this.node(id).children.slice(-4 * MAX_WRITTEN_BANS);
    const written = latest.map((child) => this.node(child)).filter((child) => child.rejected === undefined);
    return [...new Set(written.map(({ text }) => text))].slice(-MAX_WRITTEN_BANS);
  }

  /** Whether a step proposed from this node was outside the mask that was asked for. */
  hasStrayed(id: NodeId): boolean {
    return this.strayed.has(id);
  }

  /** Adds the nodes that a reply describes, and returns them in order. */
  grow({ request, work, result }: ReplyEvent): NodeId[] {
    const isJudged = result.check !== undefined || result.value !== undefined;
    if (isJudged && this.isComplete(work.node)) this.answerNews.push(work.node);
    const written = result.steps ?? [];
    if (work.kind === 'propose') {
      const origin: Origin = { request, merge: true, byUser: work.byUser && 'expanded' };
      const added = written.map((draft) =>
        this.add(work.node, draft, this.applyWritten(work.node, draft), origin),
      );
      if (work.constrained && !added.every((id) => this.keepsToMask(id, work))) this.strayed.add(work.node);
      return added;
    }
    // Chains are independent samples, each with its own vote, so their states are not merged.
    const added: NodeId[] = [];
    let tip = result.from ?? work.node;
    for (const draft of written) {
      const id = this.add(tip, draft, this.applyWritten(tip, draft), { request });
      added.push(id);
      if (this.isPruned(id)) return added;
      if (!this.isLive(id)) break;
      tip = id;
    }
    if (result.answer !== undefined) {
      const stated = this.world.readAnswer(result.answer, this.state(tip));
      const stepsAnswer = added.length > 0 && this.isComplete(tip);
      if (!stepsAnswer || ('state' in stated && this.world.key(stated.state) !== this.key(tip))) {
        const lastLine = result.answer.trim().split('\n').at(-1) ?? '';
        added.push(this.add(tip, { text: lastLine }, stated, { request }));
      }
    }
    return added;
  }

  /** Reads a step that the user wrote. */
  read(parent: NodeId, text: string): Applied<State> {
    return this.world.apply(this.state(parent), text.trim());
  }

  addTyped(parent: NodeId, text: string): NodeId {
    return this.add(parent, { text }, this.read(parent, text), { byUser: 'typed' });
  }

  addEarlier(text: string): NodeId {
    const { world } = this;
    const bare = world.readAnswer(text, world.root);
    // The answer has been taken out of its reply, and a task may look for the label that it had there.
    const read =
      'state' in bare || text.trim() === '' ? bare : world.readAnswer(`Answer: ${text}`, world.root);
    return this.add(this.root, { text }, 'state' in read ? read : bare, { byUser: 'earlier' });
  }

  /** Hides a branch, and every other that starts with the same step. Returns the nodes where those start. */
  prune(id: NodeId): NodeId[] {
    const step = this.stepKey(this.node(id).parent as NodeId, this.state(id));
    const repeats: NodeId[] = [];
    this.prunedSteps.set(step, id);
    // A parent comes before its children, and a merged node after the one that it repeats.
    for (const { id: at, parent, duplicateOf } of this.log.nodes) {
      if (parent === undefined || this.pruned.has(at)) continue;
      const hasState = this.states.has(at);
      if (at === id || this.pruned.has(parent)) this.pruned.add(at);
      else if (hasState && this.stepKey(parent, this.state(at)) === step) {
        this.pruned.add(at);
        repeats.push(at);
      } else if (duplicateOf !== undefined && this.pruned.has(duplicateOf)) {
        // Its state was to be explored in the pruned branch, so the step counts as untried again.
        const siblings = this.childByKey.get(parent);
        if (siblings?.get(this.key(at)) === at) siblings.delete(this.key(at));
      }
    }
    for (const [key, first] of this.firstByKey) if (this.pruned.has(first)) this.firstByKey.delete(key);
    return repeats;
  }

  /** A whole answer is the same step whichever answer it revises. */
  private stepKey(parent: NodeId, state: State): string {
    const { world } = this;
    const isWhole = world.stepsLeft(state) > 0 && world.answer(state) !== undefined;
    return JSON.stringify([isWhole ? null : this.key(parent), world.key(state)]);
  }

  private keepsToMask(id: NodeId, { node, ban }: WorkOf<'propose'>): boolean {
    if (this.node(id).rejected !== undefined) return false;
    const key = this.key(id);
    return this.moves(node, ban)?.some((move) => move.key === key) ?? true;
  }

  private listMoves(id: NodeId): Move<State>[] | undefined {
    if (!this.knownMoves.has(id)) this.knownMoves.set(id, movesFrom(this.world, this.state(id)));
    return this.knownMoves.get(id);
  }

  private applyWritten(parent: NodeId, { text, rejected }: WrittenStep): Applied<State> {
    return rejected === undefined ? this.world.apply(this.state(parent), text) : { rejected };
  }

  private add(
    parent: NodeId,
    draft: WrittenStep,
    applied: Applied<State>,
    { merge, ...origin }: Origin,
  ): NodeId {
    const id = this.log.nodes.length;
    if ('rejected' in applied) {
      this.emit({ id, parent, ...origin, text: draft.text, rejected: applied.rejected });
      return id;
    }
    const { state, text } = applied;
    const key = this.world.key(state);
    const answer = this.world.answer(state)?.text;
    const siblings = this.childByKey.get(parent) ?? new Map<string, NodeId>();
    const twin = siblings.get(key);
    if (twin === undefined) this.childByKey.set(parent, siblings.set(key, id));
    const scope = origin.byUser === 'typed' || origin.byUser === 'expanded' ? id : this.scopes.get(parent);
    if (scope !== undefined) this.scopes.set(id, scope);
    let duplicateOf = this.prunedTwin(parent, state);
    if (duplicateOf !== undefined) this.pruned.add(id);
    else if (merge && twin !== undefined) duplicateOf = this.node(twin).duplicateOf ?? twin;
    // Different routes to one result are different answers, so answers merge among siblings only.
    else if (merge && answer === undefined) duplicateOf = this.claim(`${scope ?? ''}\n${key}`, id);
    if (merge ? twin === undefined : this.isNewInChains(parent, key)) this.distinctSteps++;
    if (answer !== undefined) this.answerNews.push(id);
    if (answer !== undefined && origin.byUser) this.answersByUser.push(id);
    this.states.set(id, state);
    this.emit({ id, parent, ...origin, text, state: this.world.describe(state), answer, duplicateOf });
    return id;
  }

  /** The first node with this key. If there is none, `id` becomes it. */
  private claim(key: string, id: NodeId): NodeId | undefined {
    const first = this.firstByKey.get(key);
    if (first === undefined) this.firstByKey.set(key, id);
    return first;
  }

  /** A repeated chain has nodes of its own, so it is recognised by its states. */
  private isNewInChains(parent: NodeId, key: string): boolean {
    const { size } = this.seenSteps;
    return this.seenSteps.add(`${this.key(parent)}\n${key}`).size > size;
  }
}
