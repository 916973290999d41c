import type { Method, SearchContext } from '../../search/method.ts';
import { flag, real, whole, type OptionsOf, type OptionSpecs } from '../../search/options.ts';
import { IN_FLIGHT } from '../shared/lanes.ts';
import { WRITING_OPTIONS } from '../shared/options.ts';

const STUDY = { when: { form: ['study'] } } as const;
const PAPER = { when: { form: ['paper'] } } as const;

export const LATS_OPTIONS = {
  form: {
    kind: 'choice',
    label: 'Form',
    help: 'How the tree grows.',
    default: 'branching',
    choices: {
      branching: 'Ours: branch at the weakest step',
      study: 'Study: PUCT, with rollouts thrown away',
      paper: 'Paper: UCT, with ratings and reflection',
    },
  },
  exploration: real('Exploration', 'The weight of the bonus for steps with few visits.', 1, 100),
  iterations: whole('Iterations', 'With 0, as many as the budget allows.', 0, 200_000, 0),
  inFlight: { ...IN_FLIGHT, when: { form: ['branching'] } },
  samples: {
    ...whole('Samples', 'Steps drawn when a leaf is expanded.', 3, 100),
    when: { form: ['study', 'paper'] },
  },
  widen: {
    ...flag('Widen', 'Draw a new step where a state has three visits a child, or no child alive.', true),
    ...STUDY,
  },
  overspend: {
    ...flag(
      'Overspend',
      'Finish an iteration even past the step budget. This is unfair to other methods.',
      false,
    ),
    ...STUDY,
  },
  ratingWeight: {
    ...real('Weight of the rating', 'The rest goes to how often a step was drawn.', 0.5),
    ...PAPER,
  },
  memory: {
    ...whole('Memory', 'How many failures, with their reflections, later prompts show.', 3, 10, 0),
    ...PAPER,
  },
  ...WRITING_OPTIONS,
} as const satisfies OptionSpecs;

export type LatsContext = SearchContext<OptionsOf<typeof LATS_OPTIONS>>;

export const LATS_PRESETS: Method['presets'] = {
  paper: {
    label: 'Paper (free text)',
    options: { form: 'paper', samples: 5, iterations: 30, temperature: 1, constrained: false },
  },
  study: { label: 'Arithmetic study, repaired', options: { form: 'study' } },
  original: {
    label: 'Arithmetic study, original (overspends)',
    options: { form: 'study', widen: false, overspend: true },
  },
};
