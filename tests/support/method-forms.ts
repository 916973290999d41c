import { METHODS } from '../../src/methods/registry.ts';

/** Each method in each of its forms, as [method, options]. */
export const FORMS = [
  ...Object.values(METHODS).flatMap(({ id, presets, options }) => [
    [id, {}],
    ...Object.entries(presets).flatMap(([preset, form]) =>
      Object.keys(form.options).length > 0 ? [[id, { preset }]] : [],
    ),
    ...(options.constrained ? [[id, { constrained: !options.constrained.default }]] : []),
  ]),
  ['best-first', { astar: true, inFlight: 3 }],
  ['lats', { inFlight: 4 }],
  ['lats', { form: 'paper' }],
  ['ab-mcts', { inFlight: 4 }],
];
