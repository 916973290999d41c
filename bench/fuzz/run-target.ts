// Run files, and all that the page works out from one that it has accepted.
import { InputError } from '../../src/errors.ts';
import { blindModel, importRun, type Run, simulatedModel, solve } from '../../src/index.ts';
import { METHODS } from '../../src/methods/registry.ts';
import { addressesOf } from '../../src/models/registry.ts';
import { summarise } from '../../src/runs/summary.ts';
import { costFold } from '../../src/ui/run/cost.ts';
import { attemptToShow, earlierAttempts, explanation, whoSearched } from '../../src/ui/run/ending.ts';
import { stepList } from '../../src/ui/run/steps.ts';
import { formFor } from '../../src/ui/state/form/form-settings.ts';
import { loadForm } from '../../src/ui/state/form/form.ts';
import { matcherFor, titleOf } from '../../src/ui/state/history/run-words.ts';
import { RunView } from '../../src/ui/state/run-view.ts';
import { captionOf } from '../../src/ui/tree/caption.ts';
import { choicesOf } from '../../src/ui/tree/choices.ts';
import { Layout } from '../../src/ui/tree/layout.ts';
import { outlineItems } from '../../src/ui/tree/outline.ts';
import { replyView } from '../../src/ui/tree/reply-view.ts';
import { sceneOf } from '../../src/ui/tree/scene.ts';
import { workingsOf } from '../../src/ui/tree/workings.ts';
import { mutateData, mutateJson } from './mutate.ts';
import { RECORDED } from './samples.ts';
import type { Target } from './target.ts';

/** Short runs give more inputs a second, and as many kinds of event. */
const MAX_EVENTS = 30;
const FORM = loadForm();

const searched = await Promise.all(
  Object.keys(METHODS).map((method) =>
    solve({
      task: 'arithmetic',
      problem: '47, + 38, * 2',
      method,
      model: simulatedModel({ parameters: 1e9 }),
      budget: { steps: 8 },
    }),
  ),
);
const blind = await solve({
  task: 'game24',
  problem: '1 2 3 4',
  method: 'cot',
  model: blindModel(),
  attempts: ['1 + 2'],
});
const steered: Run = {
  ...blind,
  name: 'Steered',
  settings: {
    ...blind.settings,
    promptEdits: { rate: { system: 'Rate it.', stop: ['\n'], examples: [['1', '2']] } },
    evaluator: {
      kind: 'webllm',
      model: 'https://weights.example/a/',
      library: 'https://weights.example/a.wasm',
    },
  },
  events: [
    ...blind.events,
    { type: 'budget', added: { steps: 5 } },
    { type: 'steer', steering: { action: 'prune', node: 1 }, repeats: [2] },
    { type: 'decision', decision: { kind: 'custom', node: 1, text: 'Why not.' } },
    { type: 'note', text: 'A note.' },
  ],
};
const RUNS = [...RECORDED, ...searched, steered].map((run) =>
  run.events.length > MAX_EVENTS ? { ...run, best: 0, events: run.events.slice(0, MAX_EVENTS) } : run,
);

function show(run: Run): void {
  const summary = summarise(run, { id: '', savedAt: 0 });
  titleOf(summary);
  matcherFor('a')?.(summary);
  addressesOf(run.settings.model);
  formFor(FORM, run.settings);

  const view = new RunView(run, { id: '' });
  for (const word of [explanation, attemptToShow, earlierAttempts, whoSearched, costFold]) word(view);
  stepList(view, view.log.nodes.at(-1));
  for (const node of view.log.nodes) choicesOf(view.log, node);
  outlineItems(sceneOf(view, new Layout(view.shown, view.collapsed), new Set()));
  for (let moment = 0; moment <= view.timeline.last; moment++) {
    view.seek(moment);
    view.shown.node(view.selected);
    const event = view.timeline.eventAt(moment);
    if (event) captionOf(event, view.shown);
  }
  for (const event of run.events) {
    if (event.type === 'reply') replyView(view, event);
    if (event.type === 'decision') workingsOf(event.decision, run.settings, new Set());
  }
}

export const runs: Target<string> = {
  make(dice) {
    const run = dice.pick(RUNS);
    const part = dice.pick(['events', 'events', 'settings', undefined] as const);
    return part ? JSON.stringify({ ...run, [part]: mutateData(run[part], dice) }) : mutateJson(run, dice);
  },
  read(file) {
    const run = importRun(file);
    try {
      show(run);
    } catch (error) {
      // It is too late to refuse the run.
      throw error instanceof InputError ? new Error(error.stack) : error;
    }
    return true;
  },
};
