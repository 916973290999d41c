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

export interface Fence {
  /** In lower case, and empty where the fence names none. */
  language: string;
  code: string;
}

const OPENING = /(?:```+|~~~+)[ \t]*([\w+-]*)$/;
const CLOSING = /^\s*(?:```|~~~)|```$/;
const ONE_LINE = /```(?:(js|javascript|regexp?) )?([^`].*?)```/i;

/** The code blocks of a reply, the last of which may never close. */
export function fencesIn(reply: string): Fence[] {
  const fences: Fence[] = [];
  let open: { language: string; lines: string[] } | undefined;
  const close = (): void => {
    if (open) fences.push({ language: open.language.toLowerCase(), code: open.lines.join('\n') });
    open = undefined;
  };
  for (const line of reply.split(/\r?\n/).map((text) => text.trimEnd())) {
    if (open) {
      const closing = CLOSING.exec(line);
      open.lines.push(line.slice(0, closing?.index));
      if (closing) close();
      continue;
    }
    const [, named = '', code] = ONE_LINE.exec(line) ?? [];
    // Only the end of a line can open a block, and a long run of marks would make the search quadratic.
    const language = OPENING.exec(line.slice(-40))?.[1];
    if (code !== undefined) fences.push({ language: named.toLowerCase(), code });
    else if (language !== undefined) open = { language, lines: [] };
  }
  close();
  return fences.filter(({ code }) => code.trim() !== '');
}
