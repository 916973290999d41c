// Proposing and valuing steps, as the Tree of Thoughts searches do.
import { check, hasFailed } from '../../search/answers.ts';
import type { NodeId } from '../../search/events.ts';
import { flag, real, whole, type OptionsOf, type OptionSpecs } from '../../search/options.ts';
import { repeat, request, type Script, together } from '../../search/script.ts';
import type { TreeReader } from '../../search/tree.ts';
import { drawWork } from './attempts.ts';
import { canExpand, hasUntriedStep } from './expansion.ts';
import { WRITING_OPTIONS } from './options.ts';

const SCORE_HELP = 'For written verdicts; “sure” scores 1.';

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
      'Written verdicts',
      'Sampled verdicts to average for each state. With 0, one pass reads the probability of “Yes”.',
      0,
      20,
      0,
    ),
    likelyScore: real('Score of “likely”', SCORE_HELP, 0.5),
    impossibleScore: real('Score of “impossible”', SCORE_HELP, 0),
    ...WRITING_OPTIONS,
  }) as const satisfies OptionSpecs;

type ThoughtOptions = OptionsOf<ReturnType<typeof thoughtOptions>>;

const freeText = (runs: number) => ({
  constrained: false,
  widen: false,
  writtenVerdicts: 3,
  runs,
  firstRuns: runs,
  lastRuns: runs,
});

export const MINIMAL_THOUGHTS = { ...freeText(2), stepsPerRun: 8, temperature: 0.55 };
/** Yao et al. 2023 sum three verdicts worth 20, 1 and 0.001. Their sum over 60 is the mean of these. */
export const PAPER_THOUGHTS = {
  ...freeText(1),
  stepsPerRun: 16,
  likelyScore: 1 / 20,
  impossibleScore: 0.001 / 20,
  maxTokens: 1000,
};

function* propose(tree: TreeReader, options: ThoughtOptions, node: NodeId, fresh: NodeId[]): Script {
  const { constrained, stepsPerRun: count } = options;
  const ban = constrained ? tree.triedSteps(node) : [];
  // With bans to bring variety later, a state's first try is best spent on the model's likeliest step.
  const temperature = constrained && tree.node(node).children.length === 0 ? 0 : options.temperature;
  const { added } = yield* request({ ...drawWork(node, ban, options), count, temperature });
  for (const child of added.filter((id) => tree.isLive(id))) {
    yield* check(tree, child);
    fresh.push(child);
  }
}

function* proposeAll(tree: TreeReader, options: ThoughtOptions, node: NodeId, fresh: NodeId[]): Script {
  const isLast = tree.stepsLeft(node) === 1 && node !== tree.root;
  const runs = isLast ? options.lastRuns : node === tree.root ? options.firstRuns : options.runs;
  if (!options.constrained) return yield* together(repeat(runs, () => propose(tree, options, node, fresh)));
  // Each run bans what the runs before it chose, so these cannot go side by side.
  for (let run = 0; run < runs && hasUntriedStep(tree, node); run++)
    yield* propose(tree, options, node, fresh);
}

function value(options: ThoughtOptions, node: NodeId): Script<unknown> {
  const { writtenVerdicts, likelyScore, impossibleScore, temperature, maxTokens } = options;
  if (writtenVerdicts === 0) return request({ kind: 'value', node });
  const written = {
    scores: { sure: 1, likely: likelyScore, impossible: impossibleScore },
    temperature,
    maxTokens,
  };
  return together(repeat(writtenVerdicts, () => request({ kind: 'value', node, written })));
}

/** Proposes from each node, checks answers, and values the rest. Returns the new nodes that can be expanded. */
export function* expand(
  tree: TreeReader,
  options: ThoughtOptions,
  nodes: readonly NodeId[],
): Script<NodeId[]> {
  const fresh: NodeId[] = [];
  yield* together(nodes.map((node) => proposeAll(tree, options, node, fresh)));
  yield* together(fresh.filter((node) => !hasFailed(tree, node)).map((node) => value(options, node)));
  return fresh.filter((node) => canExpand(tree, node));
}
