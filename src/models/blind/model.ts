import { InputError } from '../../errors.ts';
import type { NodeId, Result, ModelWork } from '../../search/events.ts';
import { deriveSeed, pick } from '../../search/random.ts';
import { type CallContext, costInSteps, replyWithoutCalls, type Responder } from '../../search/responder.ts';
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

  async function think(work: ModelWork, choose: Choose<State>, { limit }: CallContext): Promise<Result> {
    if (work.kind === 'value') return { value: EVERY_STATE_VALUE };
    if (work.kind === 'reflect') return { reflection: '' };
    if (work.kind === 'propose') return { steps: await chooseAlternatives(tree, work, limit.steps, choose) };
    const { written, state } = await chooseChain(tree, startOf(work), choose);
    if (work.kind === 'direct') return { answer: tree.world.answer(state)?.text ?? '' };
    return { steps: written, from: work.kind === 'refine' ? tree.root : undefined };
  }

  /** It learns nothing from a failure, so its refinement is a fresh chain. */
  const startOf = (work: ModelWork): NodeId => (work.kind === 'refine' ? tree.root : work.node);

  return {
    cost(work) {
      if (work.kind === 'propose') return costInSteps(1, work.count);
      return costInSteps(
        work.kind === 'value' || work.kind === 'reflect' ? 0 : tree.stepsLeft(startOf(work)),
      );
    },
    async run(work, context) {
      if (guide && work.kind !== 'value' && work.kind !== 'reflect') {
        let parts = 0;
        const step = await followGuide(guide, ({ choices }) =>
          Promise.resolve(pick(choices, deriveSeed(context.seed, parts++))),
        );
        return replyWithoutCalls({ steps: [step], from: work.kind === 'refine' ? tree.root : undefined }, 1);
      }
      let steps = 0;
      const choose: Choose<State> = (_state, moves) =>
        Promise.resolve({ text: pick(moves, deriveSeed(context.seed, steps++)).spellings[0] });
      const result = await think(work, choose, context);
      return replyWithoutCalls(result, steps);
    },
  };
}

/** The control: it picks legal steps uniformly and values all states alike. */
export function blindModel(): Model {
  return { description: { kind: 'blind' }, concurrency: 1, thinker: blindResponder };
}
