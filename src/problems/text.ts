import { countLineBreaks } from '../tasks/separated-values.ts';

/**
 * Splits a text at every `mark` that is not inside a `quoted` part. It is lazy, so that a caller can stop at a
 * limit, and a mark's line breaks stay with the piece before it, so that lines keep their numbers.
 */
export function* splitOutside(quoted: RegExp, mark: RegExp, text: string): Generator<string, void> {
  let start = 0;
  for (const { 0: found, index } of text.matchAll(new RegExp(`${quoted.source}|${mark.source}`, 'gmu'))) {
    if (found.startsWith('"')) continue;
    yield text.slice(start, index) + '\n'.repeat(countLineBreaks(found));
    start = index + found.length;
  }
  yield text.slice(start);
}
