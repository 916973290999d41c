import * as z from 'zod/mini';
import { resolveOptions } from '../../search/options.ts';
import { type Backend, oneOffer } from '../backend.ts';
import type { Descriptions } from '../model.ts';
import { onDemand } from '../on-demand.ts';

const NAME = 'Blind search, no model';
const HELP = 'It is the control that shows what a model adds.';

declare module '../model.ts' {
  interface Descriptions {
    blind: { kind: 'blind' };
  }
}

export const blind: Backend<Descriptions['blind']> = {
  kind: 'blind',
  schema: z.object({ kind: z.literal('blind') }),
  name: () => NAME,
  exportedName: () => 'blind (no model)',
  badge: 'Blind',
  synthetic(work) {
    if (work === 'reflect') return 'The blind search learns nothing from a failure.';
    return work === 'value'
      ? 'The blind search values all states alike.'
      : 'Picked at random from the legal steps.';
  },
  quick: true,
  repeats: () => true,
  form: {
    ...oneOffer('blind', { label: NAME, help: `Picks legal steps at random. ${HELP}`, fields: [] }),
    canDo(task) {
      const [example] = task.examples;
      if (example === undefined) return true;
      const world = task.createWorld(example, resolveOptions(task.options, {}, task.id));
      return (world.legal ?? world.guide) !== undefined;
    },
    firstStep: 'The blind search runs at once, with nothing to download.',
    card: {
      name: 'The blind search',
      about: `Picks legal steps at random, for Game of 24 and regular expressions. ${HELP}`,
    },
    describe: () => ({ kind: 'blind' }),
    fieldsFor: () => ({ choice: 'blind' }),
  },
  open: async () => (await onDemand(import('./model.ts'))).blindModel(),
};
