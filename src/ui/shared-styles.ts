import { css } from 'lit';

export const sharedStyles = css`
  :host {
    display: block;
    min-width: 0;
  }
  *,
  *::before,
  *::after {
    box-sizing: border-box;
  }
  [hidden] {
    display: none !important;
  }
  h2,
  h3,
  p,
  dl,
  dd {
    margin: 0;
  }
  ul,
  ol {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  h2 {
    font-size: 1rem;
  }
  h3 {
    font-size: 0.85rem;
  }
  :focus-visible {
    outline: 2px solid var(--accent);
    outline-offset: 2px;
  }
  .panel {
    background: var(--panel);
    border: 1px solid var(--line);
    border-radius: var(--radius);
    box-shadow: var(--raised);
    padding: 16px;
  }
  .stack {
    display: grid;
    gap: 12px;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
  }
  .between {
    justify-content: space-between;
  }
  .row {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
    align-items: center;
  }
  .muted {
    color: var(--muted);
    font-size: 0.85rem;
    overflow-wrap: anywhere;
  }
  .mono {
    font-family: var(--mono);
  }
  .notice {
    padding: 8px 10px;
    border-radius: 6px;
    font-size: 0.875rem;
    background: var(--warn-soft);
    color: var(--warn);
    overflow-wrap: anywhere;
  }
  .notice.error {
    background: var(--bad-soft);
    color: var(--bad);
  }
  .notice.good {
    background: var(--good-soft);
    color: var(--good);
  }
  .notice.plain {
    background: var(--accent-soft);
    color: var(--text);
  }
  .lines {
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .one-line {
    overflow: hidden;
    white-space: nowrap;
    text-overflow: ellipsis;
  }
  .figures {
    display: flex;
    flex-wrap: wrap;
    gap: 8px 28px;
  }
  .figures dd {
    font-weight: 600;
    font-variant-numeric: tabular-nums;
    overflow-wrap: anywhere;
  }
  .unseen {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
  }
  pre {
    margin: 0;
    padding: 8px 10px;
    border-radius: 6px;
    background: var(--sunken);
    font: 0.82rem/1.45 var(--mono);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    tab-size: 2;
  }
  details > .stack {
    margin-top: 10px;
  }
  a {
    color: var(--accent);
    text-underline-offset: 2px;
  }
  .button,
  button,
  input,
  select,
  textarea {
    font: inherit;
    color: inherit;
    border: 1px solid var(--line-strong);
    border-radius: 6px;
    background: var(--panel);
    padding: 6px 10px;
  }
  .button,
  button {
    cursor: pointer;
    text-decoration: none;
    border-color: var(--line-control);
  }
  .button {
    display: inline-block;
  }
  .button:hover,
  button:hover:enabled {
    border-color: var(--accent);
  }
  button:disabled,
  button[aria-disabled='true'] {
    cursor: default;
    opacity: 0.55;
  }
  .button.primary,
  button.primary {
    background: var(--accent);
    border-color: var(--accent);
    color: var(--on-accent);
    font-weight: 600;
  }
  button.quiet {
    border-color: transparent;
    background: none;
    color: var(--muted);
  }
  button.chip {
    padding: 4px 12px;
    border-radius: 999px;
    font-size: 0.85rem;
  }
  button.chip[aria-pressed='true'] {
    border-color: var(--text);
    background: var(--text);
    color: var(--panel);
  }
  .button.small,
  button.small {
    padding: 2px 8px;
    font-size: 0.8rem;
    min-height: 24px;
  }
  summary {
    cursor: pointer;
    font-size: 0.875rem;
    color: var(--muted);
  }
  dialog {
    color: inherit;
  }
  dialog::backdrop {
    background: rgb(0 0 0 / 45%);
  }
  progress {
    width: 100%;
    accent-color: var(--accent);
  }
  .badge {
    padding: 1px 8px;
    border-radius: 999px;
    font-size: 0.78rem;
    font-weight: 600;
    white-space: nowrap;
    background: var(--sunken);
    color: var(--muted);
  }
  .badge.verified {
    background: var(--good-soft);
    color: var(--good);
  }
  .badge.running,
  .badge.paused {
    background: var(--accent-soft);
    color: var(--accent);
  }
  .badge.unverified,
  .badge.caveat {
    background: var(--warn-soft);
    color: var(--warn);
  }
  .badge.failed {
    background: var(--bad-soft);
    color: var(--bad);
  }
`;
