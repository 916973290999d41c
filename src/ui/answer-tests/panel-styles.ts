import { css } from 'lit';

/** The frame of a panel inside the result, and its list of inputs. */
export const panelStyles = css`
  section.stack {
    gap: 8px;
    padding: 12px;
    border: 1px solid var(--line);
    border-radius: 8px;
  }
  li.stack {
    gap: 6px;
    padding: 6px 0;
    border-top: 1px solid var(--line);
  }
`;
