// Separated values, by Papa Parse: for problem files, and for the tables that a problem is about.
import Papa from 'papaparse';
import { InputError } from '../errors.ts';

export const DELIMITERS = ['\t', ';', ',', '|'] as const;
/** The first line that Excel reads a file's separator from. */
export const DECLARED_DELIMITER = /^"?sep=([^"\n])"?[,;\t]*\n/i;

// Papa Parse reads an unfinished row anew with every chunk, so a row may not outlast one.
const CHUNK_CHARACTERS = 1_000_000;
const QUOTE_ADVICE = 'End it with a quote, and write a quote inside it twice ("").';

export function refuseBinary(text: string): void {
  if (text.startsWith('PK\u0003\u0004')) {
    throw new InputError('This is a workbook or a zip archive, not text. Save the sheet as "CSV UTF-8".');
  }
  if (text.includes('\0')) {
    throw new InputError(
      'This file is UTF-16 or binary, not UTF-8 text. Save it as UTF-8, or as "CSV UTF-8".',
    );
  }
}

export function countLineBreaks(text: string): number {
  let count = 0;
  for (let index = text.indexOf('\n'); index >= 0; index = text.indexOf('\n', index + 1)) count++;
  return count;
}

export const withoutEmptyEnd = (cells: string[]): string[] =>
  cells.slice(0, cells.findLastIndex((cell) => cell.trim() !== '') + 1);

/** A text's first rows, as far as its quotes are those of a table. */
export function firstRows(text: string, delimiter: string, rows: number): string[][] {
  const config = { delimiter, newline: '\n' as const, preview: rows, fastMode: false };
  const { data, errors } = Papa.parse<string[]>(text.slice(0, CHUNK_CHARACTERS), config);
  return data.slice(0, errors[0]?.row);
}

/** Visits empty rows too. They are numbered as a spreadsheet shows them, from `firstRow`. */
export function eachRow(
  text: string,
  delimiter: string,
  firstRow: number,
  visit: (cells: string[], place: string) => void,
): void {
  let [row, line, rowAtLastChunk] = [firstRow, firstRow, firstRow];
  const place = (): string => (row === line ? `Row ${row}` : `Row ${row} (line ${line})`);
  const config = {
    ...{ delimiter, newline: '\n' as const, chunkSize: CHUNK_CHARACTERS },
    step({ data, errors }: Papa.ParseStepResult<string[]>): void {
      if (errors.length > 0)
        throw new InputError(`${place()}: A quoted cell is not closed where it should be. ${QUOTE_ADVICE}`);
      visit(data, place());
      [row, line] = [row + 1, line + 1 + countLineBreaks(data.join(''))];
    },
    chunk(): void {
      if (row === rowAtLastChunk && text.length > CHUNK_CHARACTERS)
        throw new InputError(`${place()}: A row may be at most 1 MB. Is a quoted cell open? ${QUOTE_ADVICE}`);
      rowAtLastChunk = row;
    },
  };
  Papa.parse<string[]>(text, config);
}
