// Proposing and valuing steps, as the Tree of Thoughts searches do.
import { checkInTurn, hasFailed } from '../../search/answers.ts';
import type { NodeId } from '../../search/events.ts';
import { flag, real, whole, type OptionsOf, type OptionSpecs } from '../../search/options.ts';
import { repeat, request, type Script, together } from '../../search/script.ts';
import type { TreeReader } from '../../search/tree.ts';
import { drawWork } from './attempts.ts';
import { hasUntriedStep } from './expansion.ts';
import { WRITING_OPTIONS } from './options.ts';

const SCORE_HELP = 'For written values; “sure” scores 1.';

export const thoughtOptions = (firstRuns: number, runs: number, lastRuns: number) =>
  ({
    widen: flag(
      'Widen',
      'While budget is left, return to states for more steps, and take up what was cut.',
      true,
    ),
    firstRuns: whole(
      'Proposer runs, first step',
      'Times the model is asked for a first step.',
      firstRuns,
      100,
    ),
    runs: whole('Proposer runs', 'Times the model is asked for a step from each state.', runs, 100),
    lastRuns: whole(
      'Proposer runs, last step',
      'Times the model is asked to finish from each state.',
      lastRuns,
      100,
    ),
    stepsPerRun: whole('Steps a run', 'The most steps read from one proposer run.', 1, 100),
    writtenVerdicts: whole(
      'Written values',
      'How many times the model is asked to call a state sure, likely or impossible. With 0, one pass reads the probability of “Yes”.',
      0,
      20,
      0,
    ),
    likelyScore: real('Score of “likely”', SCORE_HELP, 0.5),
    impossibleScore: real('Score of “impossible”', SCORE_HELP, 0),
    ...WRITING_OPTIONS,
  }) as const satisfies OptionSpecs;

export type ThoughtOptions = OptionsOf<ReturnType<typeof thoughtOptions>>;

const freeText = (runs: number) => ({
  constrained: false,
  widen: false,
  writtenVerdicts: 3,
  runs,
  firstRuns: runs,
  lastRuns: runs,
});

export const MINIMAL_THOUGHTS = { ...freeText(2), stepsPerRun: 8, temperature: 0.55 };
/** Yao et al. 2023 sum three values worth 20, 1 and 0.001. Their sum over 60 is the mean of these. */
export const PAPER_THOUGHTS = {
  ...freeText(1),
  stepsPerRun: 16,
  likelyScore: 1 / 20,
  impossibleScore: 0.001 / 20,
  maxTokens: 1000,
};

/** The paper's G. Proposes from each state, checks any answers, and returns the new nodes, the earliest first. */
export function* propose(
  tree: TreeReader,
  options: ThoughtOptions,
  states: readonly NodeId[],
): Script<NodeId[]> {
  const { constrained, stepsPerRun: count, firstRuns, runs, lastRuns } = options;

  function* run(node: NodeId, ban: string[], temperature: number): Script<NodeId[]> {
    const { added } = yield* request({ ...drawWork(node, ban, options), count, temperature });
    const live = added.filter((child) => tree.isLive(child));
    yield* checkInTurn(tree, live);
    return live;
  }

  /** As published: independent runs in free text. */
  function* sample(node: NodeId, times: number): Script<NodeId[]> {
    return (yield* together(repeat(times, () => run(node, [], options.temperature)))).flat();
  }

  /** Ours: each run picks among the legal steps that the runs before it have left. */
  function* pickLegal(node: NodeId, times: number): Script<NodeId[]> {
    const picked: NodeId[] = [];
    for (let left = times; left > 0 && hasUntriedStep(tree, node); left--) {
      // With bans to bring variety later, a state's first try is best spent on the model's likeliest step.
      const temperature = tree.node(node).children.length === 0 ? 0 : options.temperature;
      picked.push(...(yield* run(node, tree.triedSteps(node), temperature)));
    }
    return picked;
  }

  const runsFrom = (node: NodeId): number =>
    node === tree.root ? firstRuns : tree.stepsLeft(node) === 1 ? lastRuns : runs;
  const proposer = constrained ? pickLegal : sample;
  const proposed = yield* together(states.map((node) => proposer(node, runsFrom(node))));
  return proposed.flat().sort((a, b) => a - b);
}

/** The paper's V, for every state but the answers that have failed their check. */
export function* value(tree: TreeReader, options: ThoughtOptions, states: readonly NodeId[]): Script {
  const { writtenVerdicts: times, likelyScore, impossibleScore, temperature, maxTokens } = options;
  const scores = { sure: 1, likely: likelyScore, impossible: impossibleScore };
  const written = { scores, temperature, maxTokens };
  /** As published: the mean of several written replies. */
  const inWords = (node: NodeId): Script<unknown> =>
    together(repeat(times, () => request({ kind: 'value', node, written })));
  /** Ours: the probability of one token. */
  const inOneToken = (node: NodeId): Script<unknown> => request({ kind: 'value', node });
  yield* together(states.filter((node) => !hasFailed(tree, node)).map(times > 0 ? inWords : inOneToken));
}
