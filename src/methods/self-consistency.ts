import { check } from '../search/answers.ts';
import type { NodeId } from '../search/events.ts';
import { defineMethod } from '../search/method.ts';
import { flag, real, whole } from '../search/options.ts';
import { repeat, request, type Script, scripted, together } from '../search/script.ts';
import { CHAINS_AT_ONCE, finishWork } from './shared/attempts.ts';
import { CHAIN_OPTIONS, GREEDY_FIRST, STUDY_PRESET } from './shared/options.ts';

interface Tally {
  /** The first chain with this answer. A tie goes to the earliest. */
  node: NodeId;
  votes: number;
  /** The same as `votes`, unless they are weighed. */
  weight: number;
}

/** Unless votes are weighed, the checker plays no part in the choice; it only grades the winner. */
export const selfConsistency = defineMethod({
  id: 'self-consistency',
  label: 'Self-consistency',
  summary: 'Writes several chains of thought and returns their commonest answer.',
  source: {
    paper: {
      authors: 'Wang et al.',
      year: 2022,
      title: 'Self-Consistency Improves Chain of Thought Reasoning in Language Models',
      arxiv: '2203.11171',
    },
    note: 'Stopping the vote early and weighing the votes are our additions.',
  },
  version: 1,
  options: {
    samples: whole(
      'Chains',
      'With 0, as many as the budget allows. Voting stops once the leader cannot be caught.',
      0,
      1000,
      0,
    ),
    ...CHAIN_OPTIONS,
    weigh: flag('Weigh the votes', 'A chain counts by the score that the task gives its working.', false),
    lead: real(
      'Winning lead',
      'Voting stops once an answer is this far ahead. With 0, it does not.',
      0,
      1000,
    ),
    greedyFirst: GREEDY_FIRST,
  },
  presets: {
    paper: { label: 'Paper (40 chains)', options: { samples: 40 } },
    study: STUDY_PRESET,
  },
  start({ tree, stepsInBudget, options: { samples, weigh, lead, greedyFirst, ...writing } }) {
    const tallies = new Map<string, Tally>();
    let ballots: NodeId[] = [];
    let leader: Tally | undefined;
    let [unasked, written, unweighed, runnerUpWeight] = [samples || Infinity, 0, 0, 0];

    function* chain(temperature: number): Script {
      const { added } = yield* request(finishWork(tree.root, { ...writing, temperature }));
      written++;
      const node = added.at(-1);
      if (node === undefined || tree.voteKey(node) === undefined || tree.isPruned(node)) return;
      unweighed++;
      if (weigh) yield* check(tree, node);
      unweighed--;
      ballots.push(node);
      count(node);
    }

    function count(node: NodeId): void {
      const key = tree.voteKey(node) as string;
      const tally = tallies.get(key) ?? { node, votes: 0, weight: 0 };
      tallies.set(key, tally);
      tally.votes++;
      tally.weight += weigh ? (tree.node(node).check?.score ?? 1) : 1;
      if (tally === leader) return;
      const overtakes =
        !leader ||
        tally.weight > leader.weight ||
        (tally.weight === leader.weight && tally.node < leader.node);
      runnerUpWeight = Math.max(runnerUpWeight, overtakes ? (leader?.weight ?? 0) : tally.weight);
      if (overtakes) leader = tally;
    }

    function recount(): void {
      tallies.clear();
      [leader, runnerUpWeight] = [undefined, 0];
      ballots = ballots.filter((node) => !tree.isPruned(node));
      ballots.forEach(count);
    }

    function isSettled(): boolean {
      const affordable = Math.floor(stepsInBudget() / tree.stepsLeft(tree.root));
      // Asking for a chain that doesn't fit ends the run on its budget, and so lets it be continued.
      const left = samples > 0 ? samples - written : Math.max(1, affordable);
      const ahead = (leader?.weight ?? 0) - runnerUpWeight;
      return ahead > left + unweighed || (lead > 0 && ahead >= lead);
    }

    function* vote(lane: number): Script {
      if (greedyFirst && lane === 0 && unasked-- > 0) yield* chain(0);
      while (unasked-- > 0) yield* chain(writing.temperature);
    }

    const search = scripted(
      together(repeat(CHAINS_AT_ONCE, vote)),
      () => leader && { node: leader.node, support: { votes: leader.votes, of: written } },
    );
    return { ...search, isSettled, onPrune: recount, usefulRepeats: samples };
  },
});
