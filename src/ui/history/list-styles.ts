import { css } from 'lit';

export const listStyles = css`
  ul {
    margin: 0 -8px;
  }
  li {
    display: flex;
    align-items: center;
    column-gap: 8px;
    border-radius: 8px;
  }
  li:hover,
  li:has([aria-current='true']) {
    background: var(--sunken);
  }
  .open,
  .open:hover:enabled {
    flex: 1;
    min-width: 0;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 3px;
    padding: 8px;
    border-color: transparent;
    background: none;
    text-align: left;
    outline-offset: -2px;
  }
  .open[aria-disabled='true'] {
    opacity: 1;
  }
  .open .row {
    gap: 3px 6px;
  }
  .title,
  .answer {
    max-width: 100%;
  }
  .title {
    margin-right: 2px;
    font-weight: 600;
  }
  .answer {
    font-size: 0.85rem;
  }
  .open .muted {
    font-size: 0.8rem;
  }
  .imported {
    background: none;
    box-shadow: inset 0 0 0 1px var(--line-control);
  }
  .actions {
    display: flex;
    gap: 2px;
    padding-right: 4px;
  }
  form {
    flex: 1;
    padding: 12px 8px;
  }
  form input {
    flex: 1 1 110px;
    min-width: 0;
  }
  :host(:not([recent])) .undo {
    position: sticky;
    bottom: 12px;
    box-shadow: var(--lifted);
  }
  .undo span {
    flex: 1 1 140px;
  }
  .empty {
    padding: 28px 0;
    text-align: center;
  }
  :host(:not([recent])) li + li {
    box-shadow: 0 -9px 0 -8px var(--line);
  }
  :host(:not([recent])) .open {
    padding-block: 11px;
  }
  :host([recent]) li {
    align-items: start;
    column-gap: 0;
  }
  :host([recent]) .title {
    font-size: 0.9rem;
  }
  :host([recent]) .actions {
    padding-top: 6px;
  }
  :host([recent]) .empty {
    padding: 0;
    text-align: left;
  }
  @media (max-width: 640px) {
    :host(:not([recent])) li {
      flex-wrap: wrap;
    }
    :host(:not([recent])) .open {
      flex-basis: 100%;
      padding-bottom: 2px;
    }
    :host(:not([recent])) .actions {
      padding-bottom: 8px;
    }
  }
`;
