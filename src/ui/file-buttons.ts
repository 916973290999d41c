import { html, type TemplateResult } from 'lit';

/** For a button that stands just before a hidden file input. */
export const openPicker = (event: Event): void =>
  ((event.target as Element).nextElementSibling as HTMLElement).click();

export function pickedFiles(event: Event): File[] {
  const input = event.target as HTMLInputElement;
  const files = [...(input.files ?? [])];
  // Otherwise the same files, once mended, could not be picked again.
  input.value = '';
  return files;
}

function picker(label: string, multiple: boolean, onPick: (files: File[]) => unknown): TemplateResult {
  const picked = (event: Event): void => {
    const files = pickedFiles(event);
    if (files.length > 0) onPick(files);
  };
  return html`<button type="button" class="small" @click=${openPicker}>${label}</button>
    <input type="file" hidden ?multiple=${multiple} @change=${picked} />`;
}

/** A button that opens the browser's file picker. */
export const fileButton = (label: string, onPick: (file: File) => unknown): TemplateResult =>
  picker(label, false, ([file]) => file && onPick(file));

export const filesButton = (label: string, onPick: (files: File[]) => unknown): TemplateResult =>
  picker(label, true, onPick);
