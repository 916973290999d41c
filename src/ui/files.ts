import { html, type TemplateResult } from 'lit';
import { InputError } from '../errors.ts';
import { LIMITS } from '../limits.ts';

/** Long enough for any browser to have started the download. */
const KEEP_URL_MS = 60_000;

/** Windows writes UTF-16 as "Unicode text", and `file.text()` reads only UTF-8. */
const BYTE_ORDER_MARKS: Record<string, string> = { '255,254': 'utf-16le', '254,255': 'utf-16be' };

export async function textOf(file: File): Promise<string> {
  if (file.size > LIMITS.problemFileCharacters) throw new InputError('A file may be at most 50 MB.');
  const encoding = BYTE_ORDER_MARKS[new Uint8Array(await file.slice(0, 2).arrayBuffer()).join()];
  return encoding ? new TextDecoder(encoding).decode(await file.arrayBuffer()) : file.text();
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}

/** A button that opens the browser's file picker. */
export function fileButton(label: string, onPick: (file: File) => unknown): TemplateResult {
  const open = (event: Event): void => ((event.target as Element).nextElementSibling as HTMLElement).click();
  const picked = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    const [file] = input.files ?? [];
    // Otherwise the same file, once mended, could not be picked again.
    input.value = '';
    if (file) onPick(file);
  };
  return html`<button type="button" class="small" @click=${open}>${label}</button>
    <input type="file" hidden @change=${picked} />`;
}
