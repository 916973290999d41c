import { InputError } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';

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
