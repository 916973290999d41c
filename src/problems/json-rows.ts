// JSON, JSONL, and objects that simply follow one another.
import { InputError, messageOf, quote } from '../errors.ts';
import type { KnownColumns } from './header.ts';
import { checkRowCount, countLineBreaks, type Row } from './row.ts';

type JsonObject = Record<string, unknown>;

const STRING = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"?`;
const COMMENT = new RegExp(String.raw`(${STRING})|//.*|^#.*|/\*[^]*?(?:\*/|(?![^]))`, 'gm');
const TRAILING_COMMA = new RegExp(String.raw`(${STRING})|,(?=\s*[}\]])`, 'g');
const TOKEN = new RegExp(String.raw`${STRING}|[{}[\]]|[^\s,"{}[\]]+`, 'g');
const SOUND_TOKEN = /^(?:["{}[\]]|:?(?:-?\d[\d.eE+-]*|true|false|null|)$)/;
const LIST_NAMES = /^(?:problems|questions|puzzles|tasks|items|rows|records|data|examples)$/i;

/** A line such as `[4, 9, 10, 13]` or `{4 9 10 13}` is a puzzle, and `[Hard] How many…` a question. */
export function looksLikeJson(text: string): boolean {
  const start = text.slice(0, 10_000).replace(COMMENT, '$1').trimStart();
  return /^(?:\{\s*(?:["'“}]|[a-z_]+\s*:)|\[\s*["'“{[\]])/i.test(start);
}

const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const isNumberList = (value: unknown): value is number[] =>
  Array.isArray(value) && value.length > 0 && value.every((item) => typeof item === 'number');

/** Such as NaN. Browsers differ on whether their message says where the fault is. */
function findStrayWord(source: string): RegExpExecArray | undefined {
  for (const found of source.matchAll(TOKEN)) if (!SOUND_TOKEN.test(found[0])) return found;
  return undefined;
}

function parseValue(source: string, line: number): unknown {
  try {
    return JSON.parse(source);
  } catch (error) {
    const stray = findStrayWord(source);
    const position = Number(/position (\d+)/.exec(messageOf(error))?.[1] ?? stray?.index ?? 0);
    const faultLine = line + countLineBreaks(source.slice(0, position));
    const cause = messageOf(error).replace(/(?: in JSON)? at position.*|, (?:\.\.\.)?".*/s, '');
    const place = faultLine === line ? `Row ${line}` : `Row ${line} (at line ${faultLine})`;
    throw new InputError(
      `${place}: This is not valid JSON: ${cause}. Check its quotes, commas and brackets.`,
    );
  }
}

/** The outermost values, each with the line that it starts on. */
function topValues(text: string): { value: unknown; line: number }[] {
  const values = [];
  let [depth, start, line] = [0, 0, 1];
  for (const found of text.matchAll(TOKEN)) {
    if (depth === 0) [line, start] = [line + countLineBreaks(text.slice(start, found.index)), found.index];
    if (found[0] === '{' || found[0] === '[') depth++;
    if (found[0] === '}' || found[0] === ']') depth--;
    if (depth <= 0)
      checkRowCount(
        values.push({ value: parseValue(text.slice(start, found.index + found[0].length), line), line }),
      );
  }
  // What was never closed cannot parse, and the parser says why.
  if (depth > 0) parseValue(text.slice(start), line);
  return values;
}

/** Hand edits leave comments and trailing commas. Line breaks stay, so that lines keep their numbers. */
function lenientValues(text: string): ReturnType<typeof topValues> {
  try {
    return topValues(text);
  } catch {
    const uncommented = text.replace(COMMENT, (all, string?: string) => string ?? all.replace(/[^\n]/g, ''));
    return topValues(uncommented.replace(TRAILING_COMMA, '$1'));
  }
}

/** The list in an object such as `{ "version": 1, "problems": […] }`, however deep. */
function listIn(holder: JsonObject, isProblem: (object: JsonObject) => boolean): unknown[] | undefined {
  const entries = Object.entries(holder);
  const lists = entries.filter(([, value]) => Array.isArray(value) && !isNumberList(value)) as [
    string,
    unknown[],
  ][];
  const ofProblems = lists.filter(([, [first]]) => isObject(first) && isProblem(first));
  const named = lists.filter(([name]) => LIST_NAMES.test(name));
  if (isProblem(holder) && ofProblems.length === 0 && (named.length === 0 || hasOwnText(holder, isProblem)))
    return undefined;
  const [first, second] = [ofProblems, named, lists].find(({ length }) => length > 0) ?? [];
  if (first && second) {
    throw new InputError(
      `Both ${quote(first[0])} and ${quote(second[0])} could be the list of problems. Keep one.`,
    );
  }
  if (first) return first[1];
  const objects = entries.filter((entry): entry is [string, JsonObject] => isObject(entry[1]));
  const keyed = objects.filter(([, object]) => hasOwnText(object, isProblem));
  if (keyed.length > 0 && keyed.length === entries.length)
    return keyed.map(([id, object]) => ({ id, ...object }));
  return objects.length === 1 && objects[0] ? listIn(objects[0][1], isProblem) : undefined;
}

const hasOwnText = (object: JsonObject, isProblem: (object: JsonObject) => boolean): boolean =>
  isProblem(Object.fromEntries(Object.entries(object).filter(([, value]) => typeof value === 'string')));

function rowOf(value: unknown, place: string): Row {
  if (typeof value === 'string') return { place, content: value };
  if (isNumberList(value)) return { place, content: value.join(' ') };
  if (isObject(value)) return { place, content: Object.entries(value) };
  throw new InputError(
    `${place}: A problem must be an object or a string, not ${quote(JSON.stringify(value))}.`,
  );
}

export function readJsonRows(text: string, known: KnownColumns): Row[] {
  const isProblem = (object: JsonObject): boolean =>
    Object.keys(object).some((name) => known.isProblemColumn(name));
  // A problem's own tests may hold objects that look like problems.
  const isLone = (object: JsonObject): boolean =>
    hasOwnText(object, isProblem) &&
    Object.keys(object).some((name) => /test/i.test(name) && known.isKnownColumn(name));
  const values = lenientValues(text);
  const rows: Row[] = [];
  for (const { value, line } of values) {
    const held =
      isObject(value) && (values.length === 1 ? !isLone(value) : !isProblem(value))
        ? listIn(value, isProblem)
        : value;
    if (!Array.isArray(held) || isNumberList(held)) {
      rows.push(rowOf(value, `Row ${line}`));
      continue;
    }
    checkRowCount(rows.length + held.length);
    const list = values.length === 1 ? 'the list' : `the list at line ${line}`;
    for (const [index, item] of held.entries()) rows.push(rowOf(item, `Row ${index + 1} of ${list}`));
  }
  return rows;
}
