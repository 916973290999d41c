import { bestAnswer, scoreOf } from '../search/answers.ts';
import type { NodeId } from '../search/events.ts';
import { defineMethod } from '../search/method.ts';
import { whole } from '../search/options.ts';
import { type Script, scripted } from '../search/script.ts';
import { attempt, refineWork } from './shared/attempts.ts';
import { IN_FLIGHT, Lanes } from './shared/lanes.ts';
import { bestTwo } from './shared/best-two.ts';
import { GREEDY_FIRST, STUDY_PRESET, WRITING_OPTIONS } from './shared/options.ts';
import { betaSampler, gaussianSampler, Scores } from './shared/posterior.ts';

/** A whole attempt, whose children are its refinements. The root is empty, and its children are fresh. */
class AttemptNode {
  readonly children: AttemptNode[] = [];
  /** The paper's GEN: the scores of the children added here. */
  readonly widen = new Scores();
  /** The paper's CONT: the scores of what was added below those children. */
  readonly descend = new Scores();
  /** Its standing among its siblings. */
  readonly own = new Scores();

  constructor(
    readonly node: NodeId,
    readonly parent?: AttemptNode,
  ) {}

  /** Adds a child, and backs its score up. */
  addChild(node: NodeId, score: number): void {
    const child = new AttemptNode(node, this);
    this.children.push(child);
    child.own.add(score);
    this.widen.add(score);
    for (let at = child.parent; at?.parent; at = at.parent) {
      at.own.add(score);
      at.parent.descend.add(score);
    }
  }
}

const JEFFREYS_PRIOR = 0.5;

export const abMcts = defineMethod({
  id: 'ab-mcts',
  label: 'AB-MCTS',
  summary: 'At every attempt in its tree, draws lots between going wider and going deeper.',
  source: {
    paper: {
      authors: 'Inoue et al.',
      year: 2025,
      title: 'Wider or Deeper? Scaling LLM Inference-Time Compute with Adaptive Branching Tree Search',
      arxiv: '2503.04412',
    },
    note: 'This is the paper’s AB-MCTS-A. Our default prior is the Beta one, and the preset “paper” takes the Gaussian. Among several models it chooses by the paper’s algorithm I.',
  },
  version: 1,
  options: {
    prior: {
      kind: 'choice',
      label: 'Prior',
      help: 'How scores are modelled.',
      default: 'beta',
      choices: { beta: 'Beta', gaussian: 'Gaussian' },
    },
    attempts: whole('Attempts', 'With 0, as many as the budget allows.', 0, 200_000, 0),
    inFlight: IN_FLIGHT,
    ...WRITING_OPTIONS,
    greedyFirst: GREEDY_FIRST,
  },
  presets: {
    paper: {
      label: 'Paper (Gaussian, 128 attempts)',
      options: { prior: 'gaussian', attempts: 128, constrained: false },
    },
    study: STUDY_PRESET,
  },
  start({ tree, options, decide, random, earlier, writers }) {
    const draw = options.prior === 'beta' ? betaSampler(random, JEFFREYS_PRIOR) : gaussianSampler(random);
    const lanes = new Lanes(decide);
    let left = options.attempts || Infinity;
    const root = new AttemptNode(tree.root);
    /** The scores of each model's attempts, anywhere in the tree. */
    const byWriter = Array.from({ length: writers }, () => new Scores());
    const begun = new Set<number | undefined>();
    for (const node of earlier) {
      root.addChild(node, scoreOf(tree, node));
      byWriter[tree.node(node).writer ?? -1]?.add(scoreOf(tree, node));
    }

    /** The child to enter, or nothing to add one here. */
    function select({ node, children: all, ...scores }: AttemptNode): AttemptNode | undefined {
      const children = all.filter((child) => !tree.isPruned(child.node));
      if (children.length === 0) return undefined;
      const [widen, descend] = [draw(scores.widen), draw(scores.descend)];
      const drawn =
        descend.draw > widen.draw ? children.map((child) => ({ child, own: draw(child.own) })) : [];
      const best = bestTwo(drawn, ({ own }) => own.draw);
      const leaders = best.map(({ child, own }) => ({ node: child.node, ...own }));
      lanes.decide({ kind: 'adapt', node, widen, descend, children: children.length, leaders });
      return best[0]?.child;
    }

    /** The paper's generator selection algorithm I: one draw for each model, and the highest writes. */
    function selectWriter(node: NodeId): number | undefined {
      if (writers === 1) return undefined;
      const draws = byWriter.map(draw);
      const values = draws.map((one) => one.draw);
      const writer = values.indexOf(Math.max(...values));
      lanes.decide({ kind: 'writer', node, writer, draws });
      return writer;
    }

    function* run(): Script {
      while (left-- > 0) {
        let parent = root;
        for (let child = select(root); child; child = select(child)) parent = child;
        const writer = selectWriter(parent.node);
        const temperature = options.greedyFirst && !begun.has(writer) ? 0 : options.temperature;
        begun.add(writer);
        const work = { ...refineWork(tree, parent.node, { ...options, temperature }), writer };
        const { node, score, added } = yield* attempt(tree, work);
        if (tree.isPruned(node)) continue;
        parent.addChild(node, score);
        // An empty reply leaves the score of the attempt that it was to refine, which is not this model's doing.
        byWriter[writer ?? -1]?.add(added.length > 0 ? score : 0);
      }
    }

    return scripted(lanes.run(options.inFlight, run), () => bestAnswer(tree));
  },
});
