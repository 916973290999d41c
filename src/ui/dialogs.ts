import { css } from 'lit';

export const questionDialogStyles = css`
  dialog {
    width: min(420px, 100% - 24px);
    overflow-wrap: anywhere;
  }
  dialog .row {
    justify-content: end;
  }
`;

/** For a dialog with a list to pick from. */
export const listDialogStyles = css`
  dialog {
    max-width: none;
  }
  li button {
    display: grid;
    width: 100%;
    border-color: var(--line) transparent transparent;
    border-radius: 0;
    font-size: 0.875rem;
    text-align: left;
    overflow-wrap: anywhere;
  }
`;

/** For an element that renders its dialog only while that is wanted. */
export function openDialog(root: ParentNode): void {
  const dialog = root.querySelector('dialog');
  if (dialog && !dialog.open) dialog.showModal();
}
