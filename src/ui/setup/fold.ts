import { css, html, type TemplateResult } from 'lit';

export const foldStyles = css`
  .fold {
    border-top: 1px solid var(--line);
  }
  .fold > summary {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto;
    column-gap: 10px;
    align-items: center;
    padding: 9px 0;
    list-style: none;
    color: var(--text);
    font-size: 0.85rem;
    font-weight: 600;
  }
  .fold > summary::-webkit-details-marker {
    display: none;
  }
  .fold > summary::after {
    content: '';
    width: 7px;
    height: 7px;
    margin-right: 4px;
    border: solid var(--muted);
    border-width: 0 1.5px 1.5px 0;
    rotate: -45deg;
  }
  .fold[open] > summary::after {
    rotate: 45deg;
  }
  .fold > summary:hover {
    color: var(--accent);
  }
  .fold > summary .muted {
    text-align: right;
    font-size: 0.8rem;
    font-weight: 400;
  }
  .fold > .stack {
    margin: 2px 0 14px;
  }
`;

export interface Fold {
  title: string;
  /** What is set inside, so that it need not be opened to find out. */
  summary: string;
  /** Opens it on becoming true. The user can still close it. */
  opened?: boolean;
  onToggle?: (open: boolean) => void;
}

/** A part of the form that most people can leave as it is. */
export function fold({ title, summary, opened = false, onToggle }: Fold, body: unknown): TemplateResult {
  const toggled = (event: Event): void => onToggle?.((event.target as HTMLDetailsElement).open);
  return html`<details class="fold" ?open=${opened} @toggle=${toggled}>
    <summary><span>${title}</span> <span class="muted">${summary}</span></summary>
    <div class="stack">${body}</div>
  </details>`;
}
