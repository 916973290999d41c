import { html, nothing, type TemplateResult } from 'lit';
import { messageOf } from '../../errors.ts';
import type { RunSettings } from '../../runs/run.ts';
import { hrefOf } from '../route.ts';
import '../run/result-card.ts';
import type { RunView } from '../state/run-view.ts';

/** The Solve page, set up for the same problem and method. A simulated run can be repeated exactly. */
function solveHref({
  task,
  problem,
  taskOptions,
  method,
  options,
  model,
  seed,
  budget,
}: RunSettings): string {
  return hrefOf('solve', {
    ...{ task, problem, method },
    ...(options.preset !== undefined && { preset: String(options.preset) }),
    ...(model.kind === 'simulated' && {
      model: model.kind,
      'model.size': String(model.parameters / 1e9),
      'task.feedback': String(taskOptions.feedback),
      steps: String(budget.steps),
      seed: String(seed),
    }),
  });
}

export function exampleCard(view: RunView, caption?: string): TemplateResult {
  const controls = html`<a class="button small" href=${solveHref(view.head.settings)}>Try it yourself</a>`;
  const remarks = caption === undefined ? undefined : html`<p>${caption}</p>`;
  return html`<bw-result-card
    compact
    .view=${view}
    .controls=${controls}
    .remarks=${remarks}
  ></bw-result-card>`;
}

export function loadFault(error: unknown, retry: () => unknown): TemplateResult | typeof nothing {
  if (error === undefined) return nothing;
  return html`<p class="notice error row between" role="alert">
    <span>The example could not be loaded. ${messageOf(error)}</span>
    <button @click=${retry}>Try again</button>
  </p>`;
}
