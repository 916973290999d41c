// What small models wrap their answers in.

const THINKING_STARTS = /<think(?:ing)?>/i;
const THINKING_ENDS = /<\/think(?:ing)?>\s*/i;

/**
 * The answer is what follows the thinking or, if nothing does, what comes before it. A block may never close, and
 * its opening tag may have been in the chat template.
 */
export function splitThinking(reply: string): { thinking: string; answer: string } {
  const parts = reply.split(THINKING_ENDS);
  const [last = '', ...unclosed] = (parts.pop() ?? '').split(THINKING_STARTS);
  const thoughts = [...parts.map((part) => part.split(THINKING_STARTS).at(-1) ?? ''), ...unclosed];
  const preamble = parts[0]?.slice(0, Math.max(0, parts[0].search(THINKING_STARTS))) ?? '';
  return { thinking: thoughts.map((thought) => thought.trim()).join('\n'), answer: last || preamble };
}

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

/** The code blocks of a reply, the last of which may never close. */
export function fencesIn(reply: string): string[] {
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
  return blocks.map((lines) => lines.join('\n')).filter((code) => code.trim() !== '');
}
