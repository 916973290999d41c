// Text with no header: plain lines, unless it shows marks that only a table has.
import { InputError, quote } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { type Line, readLines } from './line-rows.ts';
import { checkColumnCount, type Row } from './row.ts';
import { DELIMITERS, peekTable, readTable, type TableRow } from './table.ts';

export interface Expected {
  /** What a header would call the problem, and the reference if a lone column can be that. */
  problemName: string;
  referenceName?: string;
  /** The task has several fields, which only a header tells apart. */
  needsHeader: boolean;
  /** The header to suggest. */
  header: string;
  canRead(text: string): boolean;
}

const SAMPLE_ROWS = 50;
const SAMPLE_CHARACTERS = 500_000;

const endsSentence = (cell: string): boolean => /[?.!]["”)]?$/.test(cell.trim());
const isWords = (cell: string): boolean => /\S\s+\S/.test(cell);
const most = <Item>(items: readonly Item[], holds: (item: Item) => boolean): boolean =>
  items.filter(holds).length * 2 > items.length;

/** Commas and semicolons between words or digits are prose. These marks are not. */
function looksTabular(cells: readonly string[], delimiter: string): boolean {
  const [first = '', second, ...more] = cells;
  if (second === undefined) return false;
  if (delimiter === '\t') return true;
  const last = more.at(-1) ?? second;
  const afterSentence = cells.some((cell, index) => {
    const next = cells[index + 1];
    if (next === undefined || !endsSentence(cell)) return false;
    // "at 5 p.m., then…" goes on in words after a space.
    return /^\S/.test(next) || (!endsSentence(last) && (cell.trim().endsWith('?') || !isWords(last)));
  });
  const afterId = /^[\w/.-]*\d$/.test(first) && /^\p{Lu}/u.test(second);
  const endsInNumber =
    /^-?\d[\d.]*(?<!\.)$/.test(last) && isWords(first) && /\p{L}$/u.test(cells.at(-2) ?? '');
  const isQuoted = (cell: string, index: number): boolean =>
    (cell.includes(delimiter) || cell.includes('\n')) && !/^\s/.test(cells[Math.max(index, 1)] ?? '');
  return afterSentence || afterId || endsInNumber || cells.some(isQuoted);
}

const hasProblemCell = (cells: readonly string[], expected: Expected): boolean =>
  cells.slice(0, LIMITS.columnsInFile).some((cell) => expected.canRead(cell));

/** Whether the task refuses whole lines, but reads one cell of each: `901,4 9 10 13`. */
function readsOnlyCells(sample: readonly string[][], delimiter: string, expected: Expected): boolean {
  return most(sample, (cells) => !expected.canRead(cells.join(delimiter)) && hasProblemCell(cells, expected));
}

function findDelimiter(text: string, expected: Expected): string | undefined {
  const cut = text.length > SAMPLE_CHARACTERS ? text.slice(0, SAMPLE_CHARACTERS) : text;
  return DELIMITERS.find((delimiter) => {
    const sample = peekTable(cut, delimiter, SAMPLE_ROWS) ?? [];
    if (readsOnlyCells(sample, delimiter, expected)) return true;
    // A first row that is unlike the rest may be a header of unknown names.
    const body = sample.length > 1 ? sample.slice(1) : sample;
    // Four numbers with tabs between them are one puzzle.
    return most(
      body,
      (cells) => looksTabular(cells, delimiter) && (expected.needsHeader || hasProblemCell(cells, expected)),
    );
  });
}

/** Names the columns where they can only be an id, the problem and its reference, in that order. */
function nameColumns(rows: readonly TableRow[], expected: Expected): string[] | undefined {
  const sample = rows.slice(0, SAMPLE_ROWS).map(({ cells }) => cells);
  const width = Math.max(...sample.map(({ length }) => length));
  checkColumnCount(width);
  const columns = Array.from({ length: width }, (_, index) => sample.map((cells) => cells[index] ?? ''));
  const problems = columns.map((cells) => most(cells, (cell) => isWords(cell) && expected.canRead(cell)));
  const problem = problems.indexOf(true);
  if (expected.needsHeader || problem < 0) return undefined;
  const [top = '', ...below] = columns[problem] ?? [];
  if (!isWords(top) || (!endsSentence(top) && most(below, endsSentence))) return undefined;
  const [ids = []] = columns;
  // Numbers in no order, in front of the problems, may be their answers.
  const rising = ids.every((id, index) => index === 0 || !(Number(id) <= Number(ids[index - 1])));
  const names = columns.map((_, index): string => (index === problem ? expected.problemName : ''));
  if (problem > 0 && rising && !ids.some(isWords)) names[0] = 'id';
  if (expected.referenceName === undefined) return problems.lastIndexOf(true) === problem ? names : undefined;
  const after = columns[problem + 1];
  const couldBeProblem =
    after && most(after, (cell) => isWords(cell) && endsSentence(cell) && !cell.includes('####'));
  if (after && !couldBeProblem) names[problem + 1] = expected.referenceName;
  return names.includes('') ? undefined : names;
}

/** Read as one problem a line, these would show the search an answer, or give it part of a question. */
function refuseOtherLayouts(lines: readonly Line[], text: string, { header }: Expected): void {
  const advice = `Plain text holds one problem a line, so use CSV with the header ${header}, or JSON.`;
  const answer = lines.find(
    ({ content }, index) =>
      /\s#### ?-?\d|^#### ?-?[\d.,]+$/.test(content) ||
      (/^a(?:nswer)?\d* ?:/i.test(content) &&
        /^Q.{0,10}:|\?$/.test(lines[index - 1]?.content ?? '') &&
        !content.endsWith('?')),
  );
  if (answer) throw new InputError(`${answer.place}: This line holds an answer. ${advice}`);
  const paragraphs = text
    .slice(0, SAMPLE_CHARACTERS)
    .split(/\n[ \t]*\n/)
    .map((paragraph) => paragraph.trim())
    .filter(Boolean);
  // Several lines, of which only the last asks anything.
  const isWrapped = (paragraph: string): boolean =>
    paragraph.includes('\n') && !paragraph.startsWith('"') && paragraph.indexOf('?') === paragraph.length - 1;
  if (paragraphs.length > 1 && most(paragraphs, isWrapped))
    throw new InputError(`${lines[0]?.place}: The problems seem to run over several lines each. ${advice}`);
}

export function readHeaderless(
  text: string,
  firstLine: number,
  expected: Expected,
  declared?: string,
): Row[] {
  const delimiter = declared ?? findDelimiter(text, expected);
  if (delimiter === undefined) {
    const lines = readLines(text, firstLine);
    if (expected.referenceName !== undefined) refuseOtherLayouts(lines, text, expected);
    return lines;
  }
  const rows = readTable(text, delimiter, firstLine);
  const [first] = rows;
  if (!first) return [];
  const names = nameColumns(rows, expected);
  const stray = names ? rows.find(({ cells }) => cells.length > names.length) : first;
  if (stray || !names) {
    const { place, cells } = stray ?? first;
    throw new InputError(
      `${place}: This is a table, but no header says what its columns ${cells
        .slice(0, 4)
        .map((cell) => quote(cell, 20))
        .join(', ')} hold. Start it with a row such as ${expected.header.replaceAll(',', delimiter)}.`,
    );
  }
  return rows.map(({ place, cells }) => ({
    ...{ place, delimiter },
    content: names.map((name, index) => [name, cells[index] ?? ''] as const),
  }));
}
