import { html, nothing, type TemplateResult } from 'lit';

/** Text with its line breaks. In a span, because the formatter adds line breaks of its own inside a block. */
export const lines = (text: string): TemplateResult => html`<span class="lines">${text}</span>`;

export function errorNotice(message: string | undefined): TemplateResult | typeof nothing {
  return message === undefined ? nothing : html`<p class="notice error" role="alert">${lines(message)}</p>`;
}
