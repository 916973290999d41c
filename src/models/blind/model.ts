import { InputError } from '../../errors.ts';
import type { NodeId, ModelWork } from '../../search/events.ts';
import { deriveSeed, pick } from '../../search/random.ts';
import { costInSteps, replyWithoutCalls, type Responder } from '../../search/responder.ts';
import type { TreeReader } from '../../search/tree.ts';
import { type Choose, chooseAlternatives, chooseChain } from '../choosing.ts';
import { followGuide } from '../guided.ts';
import type { Model } from '../model.ts';

const EVERY_STATE_VALUE = 0.5;

function blindResponder<State>(tree: TreeReader<State>): Responder {
  const { guide } = tree.world;
  if (!tree.world.legal && !guide)
    throw new InputError(
      'The blind model needs a task whose steps can be listed, such as Game of 24, or a pattern with two or more whole strings to match.',
    );

  /** It learns nothing from a failure, so its refinement is a fresh chain. */
  const startOf = (work: ModelWork): NodeId => (work.kind === 'refine' ? tree.root : work.node);

  return {
    cost(work) {
      if (work.kind === 'propose') return costInSteps(1, work.count);
      return costInSteps(
        work.kind === 'value' || work.kind === 'reflect' ? 0 : tree.stepsLeft(startOf(work)),
      );
    },
    async run(work, { seed, limit }) {
      if (work.kind === 'value') return replyWithoutCalls({ value: EVERY_STATE_VALUE }, 0);
      if (work.kind === 'reflect') return replyWithoutCalls({ reflection: '' }, 0);
      let picks = 0;
      const pickFrom = <Item>(items: readonly Item[]): Item => pick(items, deriveSeed(seed, picks++));
      const from = work.kind === 'refine' ? tree.root : undefined;
      if (guide) {
        const step = await followGuide(guide, ({ choices }) => Promise.resolve(pickFrom(choices)));
        return replyWithoutCalls({ steps: [step], from }, 1);
      }
      const choose: Choose<State> = (_state, moves) =>
        Promise.resolve({ text: pickFrom(moves).spellings[0] });
      if (work.kind === 'propose') {
        const steps = await chooseAlternatives(tree, work, limit.steps, choose);
        return replyWithoutCalls({ steps }, picks);
      }
      const { written, state } = await chooseChain(tree, startOf(work), choose);
      const result =
        work.kind === 'direct' ? { answer: tree.world.answer(state)?.text ?? '' } : { steps: written, from };
      return replyWithoutCalls(result, picks);
    },
  };
}

/** The control: it picks legal steps uniformly and values all states alike. */
export function blindModel(): Model {
  return { description: { kind: 'blind' }, concurrency: 1, thinker: blindResponder };
}
