import { html, type TemplateResult } from 'lit';
import { InputError } from '../errors.ts';
import { LIMITS } from '../limits.ts';

/** Long enough for any browser to have started the download. */
const KEEP_URL_MS = 60_000;

/** Unlike `file.text()`, a `FileReader` also reads the UTF-16 that Windows calls "Unicode text". */
export async function textOf(file: File): Promise<string> {
  if (file.size > LIMITS.problemFileCharacters) throw new InputError('A file may be at most 50 MB.');
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new InputError(`The file could not be read: ${reader.error?.message}`));
    reader.readAsText(file);
  });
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
