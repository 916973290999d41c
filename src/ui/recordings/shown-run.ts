import { html, nothing, type TemplateResult } from 'lit';
import { messageOf } from '../../errors.ts';
import type { RunSettings } from '../../runs/run.ts';
import { hrefOf } from '../route.ts';
import '../run/result-card.ts';
import type { RunView } from '../state/run-view.ts';

/** The Solve page, set up for the same problem and method. */
export function solveHref({ task, problem, method, options: { preset }, model, seed }: RunSettings): string {
  return hrefOf('solve', {
    ...{ task, problem, method },
    ...(preset !== undefined && { preset: String(preset) }),
    ...(model.kind === 'simulated' && { model: model.kind, seed: String(seed) }),
  });
}

export function exampleCard(view: RunView): TemplateResult {
  const controls = html`<a class="button" href=${solveHref(view.head.settings)}>Try it yourself</a>`;
  return html`<bw-result-card compact .view=${view} .controls=${controls}></bw-result-card>`;
}

export function loadFault(error: unknown, retry: () => unknown): TemplateResult | typeof nothing {
  if (error === undefined) return nothing;
  return html`<p class="notice error row between" role="alert">
    <span>The example could not be loaded. ${messageOf(error)}</span>
    <button @click=${retry}>Try again</button>
  </p>`;
}
