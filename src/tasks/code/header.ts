// Finds the header of the function to write, among prose, helpers and tests.
import { depthChange, tokensOf, tryParse } from '../javascript-syntax.ts';

export interface Header {
  name: string;
  /** Without `export`, and up to the brace that opens the body. */
  signature: string;
  /** What stands between the brackets. */
  parameters: string;
  start: number;
  /** Past the body, if there is one. */
  end: number;
  /** Between the braces, where they are closed. */
  body?: string;
}

const NAME = String.raw`[\p{ID_Start}_$][\p{ID_Continue}$]*`;
const EXPORT = String.raw`[ \t]*(?:export\s+(?:default\s+)?)?`;
const opening = (pattern: string): RegExp => new RegExp(`^${EXPORT}(?<opening>${pattern})`, 'u');

const DECLARED = opening(String.raw`(?:async\s+)?function[\s*]+(?<name>${NAME})\s*(?=\()`);
const ASSIGNED = opening(
  String.raw`(?:const|let|var)\s+(?<name>${NAME})\s*=\s*(?:async\b\s*)?(?<keyword>function[\s*]*(?:${NAME}\s*)?)?(?=\(|${NAME}\s*=>)`,
);
// "Sort (ascending)" is prose.
const BARE = opening(
  String.raw`(?<async>async\s+)?(?!(?:if|for|while|switch|catch|assert|function)\b|\p{Lu}\p{Ll}+ )(?<name>${NAME}) ?(?=\()`,
);
/** The return type's length is bounded, since the spaces after it could be split from it in every way. */
const AFTER_PARAMETERS =
  /^(?:[ \t]*:[^\n{=;]{1,200})?(?<arrow>\s*=>)?(?:(?<brace>\s*\{)|[ \t;]*(?=$|\n|\/[/*]))/;
/** Each line may open a bracket that nothing closes, so the search for its end is bounded. */
const MAX_PARAMETERS_LENGTH = 1000;

function lineEnd(text: string, from: number): number {
  const end = text.indexOf('\n', from);
  return end < 0 ? text.length : end;
}

/** Just past the bracket that closes the one at `open`. */
function closeOf(text: string, open: number, limit?: number): number | undefined {
  let depth = 0;
  try {
    for (const token of tokensOf(text.slice(open, limit))) {
      depth += depthChange(token);
      if (depth === 0) return open + token.end;
    }
  } catch {
    // What is not JavaScript closes nothing.
  }
  return undefined;
}

function headerAt(text: string, start: number, form: RegExp): Header | undefined {
  const found = form.exec(text.slice(start));
  if (!found) return undefined;
  const { opening = '', name = '', keyword, async = '' } = found.groups ?? {};
  const open = start + found[0].length;
  const bracketed = text[open] === '(';
  const limit = form === BARE ? lineEnd(text, open) : open + MAX_PARAMETERS_LENGTH;
  const close = bracketed ? closeOf(text, open, limit) : text.indexOf('=>', open);
  const after = close === undefined ? null : AFTER_PARAMETERS.exec(text.slice(close));
  if (close === undefined || !after) return undefined;
  const { arrow, brace } = after.groups ?? {};
  const parameters = bracketed ? text.slice(open + 1, close - 1) : text.slice(open, close).trim();
  const isArrow = form === ASSIGNED && !keyword;
  // Otherwise it is a value in brackets, or a call.
  if (isArrow && !arrow && !brace && !tryParse(`(${parameters}) => {}`)) return undefined;
  if (form === BARE && !tryParse(`(${parameters}) => {}`)) return undefined;

  const lead = form === BARE ? `${async}function ${name}` : opening;
  const signature = `${lead}(${parameters})${isArrow ? ' =>' : ''} {`;
  const headerEnd = close + after[0].length;
  const bodyEnd = brace ? closeOf(text, headerEnd - 1) : undefined;
  const body = bodyEnd === undefined ? undefined : text.slice(headerEnd, bodyEnd - 1);
  return { name, signature, parameters, start, end: bodyEnd ?? headerEnd, body };
}

/** The functions that start a line outside any comment or other function, up to the first test. */
function headersIn(text: string, forms: RegExp[]): Header[] {
  const headers: Header[] = [];
  const lastCommentEnd = text.lastIndexOf('*/');
  for (let at = 0; at < text.length;) {
    const header = forms.map((form) => headerAt(text, at, form)).find(Boolean);
    const last = headers.at(-1);
    const piece = text.slice(at, header?.end ?? lineEnd(text, at));
    if (
      last &&
      (!header || header.body) &&
      /\b(?:assert|expect)\b/.test(piece) &&
      piece.includes(`${last.name}(`)
    )
      break;
    if (header) headers.push(header);
    // An arrow function's expression may stand on the next line.
    const continues = header && /=>\s*$/.test(piece) && /^\s*\n[ \t]+\S/.test(text.slice(header.end));
    if (continues) headers.pop();
    else if (header && header.body === undefined) break;
    const opensComment = at < lastCommentEnd && /^[ \t]*\/\*/.test(piece);
    at = lineEnd(text, header?.end ?? (opensComment ? text.indexOf('*/', at) : at)) + 1;
  }
  return headers;
}

/** Whether its body is missing, left open, or holds only comments. */
export const isUnwritten = ({ body = '' }: Header): boolean => tryParse(body)?.body.length === 0;

/** The last function that is still to be written. Failing that, the last function. */
export function findHeader(text: string): Header | undefined {
  const declared = headersIn(text, [DECLARED, ASSIGNED]);
  const unwritten = declared.filter(isUnwritten);
  // Tests may have empty functions of their own, so one that they call is preferred.
  const rest = text.slice(unwritten.at(-1)?.end);
  const called = unwritten.findLast(({ name, body }) => body === undefined || rest.includes(`${name}(`));
  if (unwritten.length > 0) return called ?? unwritten.at(-1);
  // `f(a, b)` counts only now, and only with a new name, since a call looks the same.
  const bare = headersIn(text, [DECLARED, ASSIGNED, BARE]).findLast(isUnwritten);
  return bare && !declared.some(({ name }) => name === bare.name) ? bare : declared.at(-1);
}
