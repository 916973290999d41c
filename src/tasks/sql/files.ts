// The files that travel beside a problem.
import { InputError, quote } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import { fingerprint } from '../../search/random.ts';
import { refuseBinary } from '../separated-values.ts';
import { type DataFile, fileLine, type LoadedFile, type TableSummary } from '../tables.ts';
import { readCsv } from './csv.ts';
import { readSqlite } from './sqlite-file.ts';

const SQLITE_MARK = 'SQLite format 3\0';

/** One that needs no quotes, and is not among those that SQLite keeps for itself. */
export function tableName(written: string): string {
  const name = written.match(/[\p{L}\p{M}\p{N}_]+/gu)?.join('_') ?? 'data';
  return /^(?:\d|sqlite_)/i.test(name) ? `table_${name}` : name;
}

export function checkDataSize(bytes: number): void {
  if (bytes > LIMITS.dataBytes) throw new InputError('The files of a problem may be at most 50 MB in all.');
}

/** One character for each byte. Unless it streams, Node's decoder differs from a browser's. */
const asCharacters = (bytes: Uint8Array): string => new TextDecoder('latin1').decode(bytes, { stream: true });

function csvTable(name: string, text: string): TableSummary {
  refuseBinary(text);
  if (text.includes('\uFFFD'))
    throw new InputError('This file is not UTF-8 text. Save it as UTF-8, or as "CSV UTF-8".');
  if (/^\s*(?:\[\s*)?\{\s*"/.test(text.slice(0, 100)))
    throw new InputError('This is JSON. Save the table as CSV, or as a SQLite file.');
  return readCsv(tableName(name.replace(/\.\w+$/, '')), text);
}

async function readContent(
  name: string,
  content: DataFile['content'],
): Promise<Omit<LoadedFile, 'name' | 'line'>> {
  const size = content.length;
  checkDataSize(size);
  if (typeof content === 'string' || asCharacters(content.subarray(0, SQLITE_MARK.length)) !== SQLITE_MARK) {
    const text =
      typeof content === 'string' ? content.replace(/^\uFEFF/, '') : new TextDecoder().decode(content);
    return { size, fingerprint: fingerprint(text), tables: [csvTable(name, text)] };
  }
  const [id, bytes] = [fingerprint(asCharacters(content)), new Uint8Array(content)];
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
