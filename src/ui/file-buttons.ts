import { html, type TemplateResult } from 'lit';
import { smallButton } from './buttons.ts';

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

/** A button that opens the browser's file picker. */
export function fileButton(
  label: string,
  onPick: (first: File, ...others: File[]) => unknown,
  { multiple = false } = {},
): TemplateResult {
  const picked = (event: Event): void => {
    const [first, ...others] = pickedFiles(event);
    if (first) onPick(first, ...others);
  };
  return html`${smallButton(label, openPicker)}
    <input type="file" hidden ?multiple=${multiple} @change=${picked} />`;
}
