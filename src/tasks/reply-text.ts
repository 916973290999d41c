// What small models wrap their answers in.

/** Also drops a block that never closes, and one whose opening tag was in the chat template. */
export function withoutThinking(reply: string): string {
  const closed = [...reply.matchAll(/<\/think(?:ing)?>/gi)].at(-1);
  const rest = closed ? reply.slice(closed.index + closed[0].length) : reply;
  return rest.split(/<think(?:ing)?>/i, 1)[0] ?? '';
}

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
