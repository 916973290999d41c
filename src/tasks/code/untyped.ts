// Takes TypeScript's plainer annotations out of code, which a model writes when a signature has them.
import { parseProgram } from '../javascript-syntax.ts';

/** Each one parses the code again, so their number is bounded. */
const MAX_ANNOTATIONS = 60;
const MAX_ANNOTATION_LENGTH = 200;
const OPENING = /^\s*(?:\??:|as\s|(?=<))\s*/;
/** `new Map<string, number>()` reads as two comparisons, so the parser stops too late to show it. */
const TYPE_ARGUMENTS = /(?<=\bnew \w{1,30})<[\w ,|<>[\]]{1,80}>(?=\()/g;

/** The length of the annotation that `text` starts with, or 0. */
function annotationLength(text: string): number {
  const start = OPENING.exec(text)?.[0].length;
  if (start === undefined) return 0;
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const mark = text.charAt(at);
    // The arrow of a function type: `(n: number) => string`.
    if (text.startsWith('=>', at) && (depth > 0 || text[start] === '(')) at++;
    else if (depth === 0 && at > start && /[,;=(){}\]\n]/.test(mark))
      return text.slice(0, at).trimEnd().length;
    else if ('([{<'.includes(mark)) depth++;
    else if (')]}>'.includes(mark)) depth--;
  }
  return 0;
}

/** Cuts only where the parser stops, so JavaScript stays as it is. Undefined if the rest does not parse. */
export function withoutTypes(source: string): string | undefined {
  let code = source;
  for (let cuts = 0; cuts <= MAX_ANNOTATIONS; cuts++) {
    try {
      parseProgram(code);
      return code;
    } catch (error) {
      const { pos = 0 } = error as { pos?: number };
      const at = code.startsWith('?:', pos - 1) ? pos - 1 : pos;
      const length = annotationLength(code.slice(at, at + MAX_ANNOTATION_LENGTH));
      const cut = length > 0 ? code.slice(0, at) + code.slice(at + length) : code.replace(TYPE_ARGUMENTS, '');
      if (cut === code) return undefined;
      code = cut;
    }
  }
  return undefined;
}
