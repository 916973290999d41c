import { html, nothing, type TemplateResult } from 'lit';
import { findEntry } from '../../models/webllm/catalog.ts';
import { recommendation } from '../../models/webllm/recommended.ts';
import { findTask } from '../../settings.ts';
import { canUse, needsRealModel } from '../state/model-form.ts';
import type { Store } from '../state/store.ts';

export function recommendedModel(store: Store): TemplateResult | typeof nothing {
  const { form, gpu } = store;
  const advice = recommendation(form.task);
  if (!advice) return nothing;
  const label = findEntry(advice.model)?.label ?? advice.model;
  const use = (): void => store.edit({ model: { ...form.model, choice: advice.model } });
  const canSwitch = gpu?.available !== false && form.model.choice !== advice.model;
  return html`<div class="field">
    <p class="muted"><strong>Recommended: ${label}.</strong> ${advice.note}</p>
    ${canSwitch ? html`<p><button type="button" class="small" @click=${use}>Use ${label}</button></p>` : nothing}
  </div>`;
}

/** Says which models can do the chosen task in this browser, where not all can. */
export function modelLimits({ form, gpu }: Store): TemplateResult | typeof nothing {
  const task = findTask(form.task);
  const onlyReal = needsRealModel(task);
  const why = 'This task needs a real model: the simulated one and the blind search cannot do it.';
  if (gpu?.available !== false) return onlyReal ? html`<p class="notice plain">${why}</p>` : nothing;
  return html`<p class="notice">
    ${
      onlyReal
        ? `${why} ${gpu.reason} Start a server, such as llama.cpp or Ollama, and type its address below, or use a browser with WebGPU.`
        : `${gpu.reason} Use a server${canUse('simulated', task) ? ' or the simulated model' : ', or the blind search, which has no model'}.`
    }
  </p>`;
}
