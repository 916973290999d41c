// A fix, line by line against the function that it fixes.
import { diffWordsWithSpace, structuredPatch } from 'diff';

const CONTEXT_LINES = 4;
/** A diff takes time by the square of its size, and beyond this one an answer is a rewrite anyway. */
const MAX_EDITS = 400;

export interface DiffLine {
  sign: ' ' | '-' | '+';
  /** Where a line was altered and not replaced, the words that differ are marked. */
  parts: { text: string; isMarked: boolean }[];
}

function markWords(old: DiffLine, next: DiffLine): void {
  const [before = '', after = ''] = [old.parts[0]?.text, next.parts[0]?.text];
  const changes = diffWordsWithSpace(before, after, { maxEditLength: MAX_EDITS }) ?? [];
  const kept = changes.reduce((sum, one) => sum + (one.added || one.removed ? 0 : one.value.length), 0);
  if (2 * kept <= Math.min(before.length, after.length)) return;
  const parts = changes.map((one) => ({ text: one.value, isMarked: one.added || one.removed }));
  old.parts = parts.filter((_, at) => !changes[at]?.added);
  next.parts = parts.filter((_, at) => !changes[at]?.removed);
}

function readHunk(texts: string[]): DiffLine[] {
  const lines = texts.map(
    (text) => ({ sign: text[0], parts: [{ text: text.slice(1), isMarked: false }] }) as DiffLine,
  );
  const signs = lines.map(({ sign }) => sign).join('');
  // Only where as many lines came as went is it plain which became which.
  for (const { index, 1: removed = '', 2: added = '' } of signs.matchAll(/(-+)(\+*)/g)) {
    if (removed.length !== added.length) continue;
    for (let at = index; at < index + removed.length; at++)
      markWords(lines[at] as DiffLine, lines[at + removed.length] as DiffLine);
  }
  return lines;
}

/** Each run of changes with the lines around it. None if the two are the same, or too far apart to compare. */
export function changedLines(original: string, answer: string): DiffLine[][] {
  const options = { context: CONTEXT_LINES, maxEditLength: MAX_EDITS };
  const patch = structuredPatch('', '', `${original}\n`, `${answer}\n`, undefined, undefined, options);
  return patch?.hunks.map(({ lines }) => readHunk(lines)) ?? [];
}
