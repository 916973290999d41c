// What small models wrap their answers in.
import { splitThinking } from './thinking-marks.ts';

export { splitThinking };

export const withoutThinking = (reply: string): string => splitThinking(reply).answer;

/** The lines that are not blank, without the spaces around them. */
export const linesIn = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);

const OPENING = /(?:```+|~~~+)[ \t]*[\w+-]*$/;
const CLOSING = /^\s*(?:```|~~~)|```$/;
const ONE_LINE = /```(?:(?:js|javascript|regexp?) )?([^`].*?)```/i;

function scanFences(reply: string): { blocks: string[][]; isOpen: boolean } {
  const blocks: string[][] = [];
  let open: string[] | undefined;
  for (const line of reply.split(/\r?\n/).map((text) => text.trimEnd())) {
    if (open) {
      const closing = CLOSING.exec(line);
      open.push(line.slice(0, closing?.index));
      if (closing) open = undefined;
      continue;
    }
    const code = ONE_LINE.exec(line)?.[1];
    if (code !== undefined) blocks.push([code]);
    // Only the end of a line can open a block, and a long run of marks would make the search quadratic.
    else if (OPENING.test(line.slice(-40))) blocks.push((open = []));
  }
  return { blocks, isOpen: open !== undefined };
}

/** The code blocks of a reply, the last of which may never close. */
export const fencesIn = (reply: string): string[] =>
  scanFences(reply)
    .blocks.map((lines) => lines.join('\n'))
    .filter((code) => code.trim() !== '');

export const endsInsideFence = (reply: string): boolean => scanFences(reply).isOpen;

export const endsInClosedFence = (reply: string): boolean =>
  /```|~~~/.test(reply.trimEnd().slice(-3)) && !endsInsideFence(reply);

/** A closing fence and the start of what follows it. An opening fence is followed by code, and so by none of these. */
export const GAP_AFTER_FENCE = '\n```\n\n';
export const PROSE_AFTER_FENCE = ['\n```\nTh', '\n```\nEx', '\n```\nHere'];
