import { html, type TemplateResult } from 'lit';

export const figureList = (figures: Record<string, string>): TemplateResult =>
  html`<dl class="figures">
    ${Object.entries(figures).map(
      ([name, figure]) =>
        html`<div>
          <dt class="muted">${name}</dt>
          <dd>${figure}</dd>
        </div>`,
    )}
  </dl>`;
