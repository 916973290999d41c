import { css } from 'lit';

export const dialogStyles = css`
  dialog {
    width: min(420px, 100% - 24px);
    color: inherit;
    overflow-wrap: anywhere;
  }
  dialog::backdrop {
    background: rgb(0 0 0 / 45%);
  }
  dialog .row {
    justify-content: end;
  }
`;

/** For an element that renders its dialog only while that is wanted. */
export function openDialog(root: ParentNode): void {
  const dialog = root.querySelector('dialog');
  if (dialog && !dialog.open) dialog.showModal();
}
