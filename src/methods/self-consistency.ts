import { check, hasFailed } from '../search/answers.ts';
import type { NodeId, Work } from '../search/events.ts';
import { defineMethod } from '../search/method.ts';
import { flag, real, whole } from '../search/options.ts';
import { repeat, request, type Script, scripted, together } from '../search/script.ts';
import { CHAINS_AT_ONCE, finishWork, isAtStart, refineWork } from './shared/attempts.ts';
import { CHAIN_OPTIONS, GREEDY_FIRST, STUDY_PRESET } from './shared/options.ts';
import { Vote } from './shared/vote.ts';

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
    note: 'Stopping the vote early, weighing the votes, varying the form and revising are our additions.',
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
    forms: flag(
      'Vary the form',
      'On a word problem, short chains take turns with programs and with longer explanations.',
      false,
    ),
    revisions: whole(
      'Revisions',
      'How often a chain is revised while its check has feedback. Each revision votes too.',
      0,
      10,
      0,
    ),
  },
  presets: {
    paper: { label: 'Paper (40 chains)', options: { samples: 40 } },
    study: STUDY_PRESET,
  },
  start({ tree, stepsInBudget, writers, options }) {
    const { samples, weigh, lead, greedyFirst, forms, revisions, ...writing } = options;
    const { votesByCheck = false } = tree.world;
    const isWeighed = weigh || votesByCheck;
    const vote = new Vote(tree, (node) => (isWeighed ? (tree.node(node).check?.score ?? 1) : 1));
    const turns = (forms && isAtStart(tree) && tree.world.forms) || [undefined];
    const begunIn = new Map<string | undefined, number>();
    let [begun, asked, written, unweighed] = [0, 0, 0, 0];
    const mayAsk = (): boolean => asked < (samples || Infinity);

    /** Ours: forms take turns, and each model's first chain in each may be its likeliest. */
    function nextChain(): Work {
      const form = turns[begun++ % turns.length];
      const earlier = begunIn.get(form) ?? 0;
      begunIn.set(form, earlier + 1);
      const temperature = earlier < writers && greedyFirst ? 0 : writing.temperature;
      return { ...finishWork(tree.root, { ...writing, temperature }), ...(form && { form }) };
    }

    function* sampleAndVote(): Script {
      while (mayAsk()) {
        let answer = yield* writeAndVote(nextChain());
        for (let left = revisions; left > 0 && mayAsk(); left--) {
          if (answer === undefined || !tree.node(answer).check?.feedback) break;
          answer = yield* writeAndVote(refineWork(tree, answer, writing));
        }
      }
    }

    function* writeAndVote(work: Work): Script<NodeId | undefined> {
      asked++;
      const answer = (yield* request(work)).added.at(-1);
      written++;
      if (answer === undefined || tree.voteKey(answer) === undefined || tree.isPruned(answer)) return;
      if (isWeighed || revisions > 0) yield* weighByCheck(answer);
      vote.add(answer);
      return answer;
    }

    /** Ours: a chain counts by the score of its working. */
    function* weighByCheck(answer: NodeId): Script {
      unweighed++;
      yield* check(tree, answer);
      unweighed--;
    }

    /** Ours: stop once the leader cannot be caught, or is far enough ahead. */
    function isSettled(): boolean {
      if (votesByCheck && vote.leader && hasFailed(tree, vote.leader.node)) return false;
      const affordable = Math.floor(stepsInBudget() / tree.stepsLeft(tree.root));
      // Asking for a chain that doesn't fit ends the run on its budget, and so lets it be continued.
      const left = samples > 0 ? samples - written : Math.max(1, affordable);
      return vote.lead > left + unweighed || (lead > 0 && vote.lead >= lead);
    }

    // A revision waits behind every chain already asked for, and the budget would end before it came.
    const chains = revisions > 0 ? 1 : CHAINS_AT_ONCE;
    const search = scripted(
      together(repeat(chains, sampleAndVote)),
      () => vote.leader && { node: vote.leader.node, support: { votes: vote.leader.votes, of: written } },
    );
    return { ...search, isSettled, onPrune: () => vote.dropPruned(), usefulRepeats: samples };
  },
});
