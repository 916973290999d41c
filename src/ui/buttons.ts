import { html, nothing, type TemplateResult } from 'lit';

type OnClick = (event: Event) => unknown;

interface ButtonOptions {
  look?: 'small' | 'primary' | 'quiet';
  /** It then does nothing. It is not `disabled`, because a button that becomes so drops the keyboard's focus. */
  unavailable?: boolean;
  /** For a screen reader, where the label is too short to stand alone. */
  name?: string;
  describedBy?: string;
  title?: string;
}

/** It submits no form. */
export function button(label: string, onClick: OnClick, options: ButtonOptions = {}): TemplateResult {
  const { look, unavailable, name, describedBy, title } = options;
  return html`<button
    type="button"
    class=${look ?? nothing}
    title=${title ?? nothing}
    aria-label=${name ?? nothing}
    aria-describedby=${describedBy ?? nothing}
    aria-disabled=${unavailable ?? nothing}
    @click=${(event: Event) => unavailable || onClick(event)}
  >
    ${label}
  </button>`;
}

export const smallButton = (label: string, onClick: OnClick, options?: ButtonOptions): TemplateResult =>
  button(label, onClick, { look: 'small', ...options });
