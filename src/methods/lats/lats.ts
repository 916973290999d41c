import { bestAnswer } from '../../search/answers.ts';
import { defineMethod } from '../../search/method.ts';
import { type Script, scripted } from '../../search/script.ts';
import { Lanes } from '../shared/lanes.ts';
import { branchingForm } from './branching.ts';
import { LATS_OPTIONS, LATS_PRESETS } from './options.ts';
import { paperForm } from './paper.ts';
import { studyForm } from './study.ts';
import { VisitTree } from './visit-tree.ts';

const FORMS = { branching: branchingForm, study: studyForm, paper: paperForm };

export const lats = defineMethod({
  id: 'lats',
  label: 'LATS',
  summary:
    'Monte Carlo tree search: selects a promising line, tries a new step on it, finishes it, and learns from the check. The default is our variant; the preset “paper” is the published one.',
  source: {
    paper: {
      authors: 'Zhou et al.',
      year: 2023,
      title: 'Language Agent Tree Search Unifies Reasoning, Acting, and Planning in Language Models',
      arxiv: '2310.04406',
    },
    note: 'The default form is our variant, and the preset “paper” is the published one. The presets “study” and “original” come from the arithmetic study.',
  },
  version: 1,
  options: LATS_OPTIONS,
  presets: LATS_PRESETS,
  start(context) {
    const { options } = context;
    const lanes = new Lanes(context.decide);
    const inLanes = { ...context, decide: lanes.decide };
    const visits = new VisitTree(inLanes);
    const iterate = FORMS[options.form](inLanes, visits);
    // The other forms already ask for several samples at once.
    const inFlight = options.form === 'branching' ? options.inFlight : 1;
    function* run(): Script {
      visits.addEarlier();
      for (let left = options.iterations || Infinity; left > 0 && !visits.root.dead; left -= inFlight) {
        yield* lanes.run(Math.min(inFlight, left), iterate);
      }
    }
    return { ...scripted(run(), () => bestAnswer(context.tree)), onPrune: () => visits.dropPruned() };
  },
});
