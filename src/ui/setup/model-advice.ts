import { html, nothing, type TemplateResult } from 'lit';
import { findEntry } from '../../models/webllm/catalog.ts';
import { recommendation } from '../../models/webllm/recommended.ts';
import { findTask } from '../../settings.ts';
import { hrefOf } from '../route.ts';
import { canUse, needsRealModel } from '../state/model-form.ts';
import type { Store } from '../state/store.ts';

const MORE = html`<a href=${hrefOf('models')}>About models</a>`;

function withoutGpu({ form }: Store, reason: string): TemplateResult {
  const task = findTask(form.task);
  const advice = needsRealModel(task)
    ? 'This task needs a real model. Start a server.'
    : `Use a server or the ${canUse('simulated', task) ? 'simulated model' : 'blind search'}.`;
  return html`<p class="notice plain">${reason} ${advice} ${MORE}</p>`;
}

/** One line under the picker: what this browser cannot do, or else which model suits the task. */
export function modelAdvice(store: Store): TemplateResult | typeof nothing {
  const { form, gpu } = store;
  if (!gpu) return nothing;
  if (!gpu.available) return withoutGpu(store, gpu.reason);
  const best = findEntry(recommendation(form.task)?.model ?? '');
  if (!best) return nothing;
  const isChosen = form.model.choice === best.id;
  const use = (event: Event): void => {
    // This button is about to go.
    ((event.target as Element).getRootNode() as ShadowRoot).getElementById('model')?.focus();
    store.edit({ model: { ...form.model, choice: best.id } });
  };
  return html`<p class="row muted">
    <span>${isChosen ? 'Recommended for this task.' : 'Recommended:'}</span>
    ${isChosen ? nothing : html`<button type="button" class="small" @click=${use}>Use ${best.label}</button>`}
    ${MORE}
  </p>`;
}
