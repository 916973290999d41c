// The files that travel beside a problem.
import { InputError, quote } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import { fingerprint } from '../../search/random.ts';
import { refuseBinary } from '../separated-values.ts';
import { type DataFile, fileLine, type LoadedFile, type TableSummary } from '../tables.ts';
import { readCsv } from './csv.ts';
import { readSqlite } from './sqlite-file.ts';

const SQLITE_MARK = 'SQLite format 3\0';
const BYTE_ORDER_MARKS: Record<string, string> = { '255,254': 'utf-16le', '254,255': 'utf-16be' };

/** One that needs no quotes, and is not among those that SQLite keeps for itself. */
export function tableName(written: string): string {
  const name = written.match(/[\p{L}\p{M}\p{N}_]+/gu)?.join('_') ?? 'data';
  return /^(?:\d|sqlite_)/i.test(name) ? `table_${name}` : name;
}

export function checkDataSize(bytes: number): void {
  if (bytes > LIMITS.dataBytes) throw new InputError('The files of a problem may be at most 50 MB in all.');
}

interface Decoded {
  text: string;
  notes: string[];
}

/** Unless it streams, Node decodes this as ISO-8859-1, and so differs from a browser. */
const asWindows1252 = (bytes: Uint8Array): string =>
  new TextDecoder('windows-1252').decode(bytes, { stream: true });

/** Excel saves "Unicode text" as UTF-16, and plain "CSV" in the system's code page. */
function decode(content: DataFile['content']): Decoded {
  if (typeof content === 'string') {
    refuseBinary(content);
    if (content.includes('\uFFFD'))
      throw new InputError('This file is not UTF-8 text. Save it as UTF-8, or as "CSV UTF-8".');
    return { text: content.replace(/^\uFEFF/, ''), notes: [] };
  }
  const encoding = BYTE_ORDER_MARKS[content.subarray(0, 2).join()];
  try {
    return { text: new TextDecoder(encoding, { fatal: !encoding }).decode(content), notes: [] };
  } catch {
    const note =
      'The file is not UTF-8, so it was read as Windows-1252. If letters look wrong, save it as "CSV UTF-8".';
    return { text: asWindows1252(content), notes: [note] };
  }
}

function csvTable(name: string, { text, notes }: Decoded): TableSummary {
  if (/^\s*(?:\[\s*)?\{\s*"/.test(text.slice(0, 100)))
    throw new InputError('This is JSON. Save the table as CSV, or as a SQLite file.');
  const table = readCsv(tableName(name.replace(/\.\w+$/, '')), text);
  return { ...table, notes: [...notes, ...table.notes] };
}

async function readContent(
  name: string,
  content: DataFile['content'],
): Promise<Omit<LoadedFile, 'name' | 'line'>> {
  const size = content.length;
  checkDataSize(size);
  if (typeof content === 'string' || asWindows1252(content.subarray(0, SQLITE_MARK.length)) !== SQLITE_MARK) {
    const decoded = decode(content);
    return { size, fingerprint: fingerprint(decoded.text), tables: [csvTable(name, decoded)] };
  }
  const [id, bytes] = [fingerprint(asWindows1252(content)), new Uint8Array(content)];
  return { size, fingerprint: id, bytes, tables: await readSqlite(id, bytes) };
}

export async function readFile({ name: path, content }: DataFile): Promise<LoadedFile> {
  if (typeof path !== 'string' || (typeof content !== 'string' && !(content instanceof Uint8Array)))
    throw new InputError('A file is { name, content }, and its content is text or a Uint8Array.');
  const name = path.split(/[/\\]/).at(-1)?.replace(/\s+/g, ' ').trim() || 'data';
  try {
    const file = { name, ...(await readContent(name, content)) };
    return { ...file, line: fileLine(file) };
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${quote(name, 100)}: ${error.message}`) : error;
  }
}
