import { bestAnswer, grade } from '../search/answers.ts';
import type { NodeId } from '../search/events.ts';
import { defineMethod, type SearchContext } from '../search/method.ts';
import { flag, real, whole, type OptionsOf, type OptionSpecs } from '../search/options.ts';
import { request, type Script, scripted } from '../search/script.ts';
import { attempt, drawWork, finishWork, reflectWork } from './shared/attempts.ts';
import { WRITING_OPTIONS } from './shared/options.ts';

const VERBAL = { when: { form: ['verbal'] } } as const;

const OPTIONS = {
  form: {
    kind: 'choice',
    label: 'Form',
    help: 'What follows a failure.',
    default: 'verbal',
    choices: { verbal: 'Reflect in words, then start again', recheck: 'Redo each step' },
  },
  trials: whole('Trials', 'With 0, as many as the budget allows.', 0, 200_000, 0),
  memory: { ...whole('Memory', 'How many of the latest reflections an attempt sees.', 3, 10), ...VERBAL },
  showFailure: {
    ...flag('Show the failure', 'An attempt also sees the last one, with its feedback.', false),
    ...VERBAL,
  },
  recheckTemperature: {
    ...real('Recheck temperature', 'For redoing a step.', 0.2, 2),
    when: { form: ['recheck'] },
  },
  ...WRITING_OPTIONS,
} as const satisfies OptionSpecs;

type Context = SearchContext<OptionsOf<typeof OPTIONS>>;
/** Follows a failed attempt with the next, and returns where that ends. */
type Retry = (failed: NodeId) => Script<NodeId>;

/** As published: reflect on the failure, keep the latest reflections, and try again with them. */
function verbal({ tree, options, decide }: Context): Retry {
  let lessons: NodeId[] = [];
  return function* (failed) {
    yield* request({ ...reflectWork(failed, options), reserve: tree.stepsLeft(tree.root) });
    lessons = [...lessons, failed].slice(-options.memory);
    decide({ kind: 'recall', node: tree.root, lessons });
    const failures = options.showFailure ? [failed] : undefined;
    return (yield* attempt(tree, { ...finishWork(tree.root, options), lessons, failures })).node;
  };
}

/** The study's: redo each step from the chain's own previous one, and rewrite from the first that differs. */
function recheck({ tree, options, decide }: Context): Retry {
  const careful = { ...options, temperature: options.recheckTemperature };
  return function* (failed) {
    const path = tree.path(failed);
    let unreadable = 0;
    for (const [depth, { id: from }] of path.entries()) {
      if (!tree.isLive(from) || (depth > 0 && tree.isComplete(from))) break;
      const { added } = yield* request({ ...drawWork(from, [], careful), reserve: tree.stepsLeft(from) - 1 });
      const [redone] = added.filter((node) => tree.node(node).rejected === undefined);
      if (redone === undefined) unreadable++;
      const old = path[depth + 1]?.id;
      if (
        redone === undefined ||
        (old !== undefined && tree.isLive(old) && tree.key(old) === tree.key(redone))
      )
        continue;
      const changed = tree.node(redone).duplicateOf ?? redone;
      decide({ kind: 'recheck', node: failed, changed });
      if (!tree.isComplete(changed)) return (yield* attempt(tree, finishWork(changed, options))).node;
      yield* grade(tree, changed);
      return changed;
    }
    decide({ kind: 'recheck', node: failed, unreadable });
    return failed;
  };
}

export const reflexion = defineMethod({
  id: 'reflexion',
  label: 'Reflexion',
  summary: 'After each failure, the model looks back at what went wrong and tries again.',
  source: {
    paper: {
      authors: 'Shinn et al.',
      year: 2023,
      title: 'Reflexion: Language Agents with Verbal Reinforcement Learning',
      arxiv: '2303.11366',
    },
    note: 'The recheck form is not in the paper. It comes from the arithmetic study.',
  },
  version: 1,
  options: OPTIONS,
  presets: {
    paper: { label: 'Paper (4 trials, free text)', options: { trials: 4, constrained: false } },
    study: { label: 'Arithmetic study (recheck)', options: { form: 'recheck' } },
  },
  start(context) {
    const { tree, options, earlier } = context;
    const retry = options.form === 'verbal' ? verbal(context) : recheck(context);
    function* run(): Script {
      let node = earlier[0] ?? (yield* attempt(tree, finishWork(tree.root, options))).node;
      for (let trial = 1; trial !== options.trials; trial++) node = yield* retry(node);
    }
    return scripted(run(), () => bestAnswer(tree));
  },
});
