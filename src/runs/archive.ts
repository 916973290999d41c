// Many runs in one file, a line each, so that it can be written and read one run at a time.
import { InputError, messageOf } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { checkRun, parseRunJson, TOO_LARGE } from './file.ts';
import type { Run } from './run.ts';

export const ARCHIVE_FORMAT = { format: 'branchwork-history', version: 1 } as const;
export const ARCHIVE_HEADING = `${JSON.stringify(ARCHIVE_FORMAT)}\n`;

export interface ArchivedRun {
  savedAt?: number;
  run: Run;
}

export const archiveLine = (archived: ArchivedRun): string => `${JSON.stringify(archived)}\n`;

async function* linesOf(file: Blob): AsyncGenerator<string> {
  const reader = file.stream().pipeThrough(new TextDecoderStream()).getReader();
  let line = '';
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const [rest = '', ...starts] = piece.value.split('\n');
    line += rest;
    if (line.length > LIMITS.runFileCharacters) throw new InputError(TOO_LARGE);
    for (const start of starts) {
      yield line;
      line = start;
    }
  }
  yield line;
}

function checkHeading(line: string): void {
  const { format, version } = (parseRunJson(line) ?? {}) as Partial<Record<'format' | 'version', unknown>>;
  if (format !== ARCHIVE_FORMAT.format) throw new InputError('This is not a Branchwork history.');
  if (version !== ARCHIVE_FORMAT.version)
    throw new InputError(
      `This history has format version ${String(version)}, which needs a newer Branchwork.`,
    );
}

function readLine(line: string, number: number): ArchivedRun | { fault: string } {
  try {
    const { savedAt, run } = (parseRunJson(line) ?? {}) as Partial<Record<keyof ArchivedRun, unknown>>;
    return { run: checkRun(run), savedAt: typeof savedAt === 'number' && savedAt > 0 ? savedAt : undefined };
  } catch (error) {
    return { fault: `Line ${number}: ${messageOf(error)}` };
  }
}

/** A damaged line gives a fault, and the lines after it are still read. */
export async function* readArchive(file: Blob): AsyncGenerator<ArchivedRun | { fault: string }> {
  let number = 0;
  for await (const line of linesOf(file)) {
    if (++number === 1) checkHeading(line);
    else if (line.trim() !== '') yield readLine(line, number);
  }
}
