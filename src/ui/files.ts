import { html, type TemplateResult } from 'lit';
import { InputError } from '../errors.ts';
import { LIMITS } from '../limits.ts';

/** Long enough for any browser to have started the download. */
const KEEP_URL_MS = 60_000;

/** Unlike `file.text()`, a `FileReader` also reads the UTF-16 that Windows calls "Unicode text". */
export async function textOf(file: Blob, maxBytes: number = LIMITS.problemFileCharacters): Promise<string> {
  if (file.size > maxBytes) throw new InputError(`A file may be at most ${maxBytes / 1e6} MB.`);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new InputError(`The file could not be read: ${reader.error?.message}`));
    reader.readAsText(file);
  });
}

export function download(name: string, contents: string | Blob): void {
  const href = URL.createObjectURL(typeof contents === 'string' ? new Blob([contents]) : contents);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}

function picker(label: string, multiple: boolean, onPick: (files: File[]) => unknown): TemplateResult {
  const open = (event: Event): void => ((event.target as Element).nextElementSibling as HTMLElement).click();
  const picked = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    const files = [...(input.files ?? [])];
    // Otherwise the same file, once mended, could not be picked again.
    input.value = '';
    if (files.length > 0) onPick(files);
  };
  return html`<button type="button" class="small" @click=${open}>${label}</button>
    <input type="file" hidden ?multiple=${multiple} @change=${picked} />`;
}

/** A button that opens the browser's file picker. */
export const fileButton = (label: string, onPick: (file: File) => unknown): TemplateResult =>
  picker(label, false, ([file]) => file && onPick(file));

export const filesButton = (label: string, onPick: (files: File[]) => unknown): TemplateResult =>
  picker(label, true, onPick);
