// Finds the header of the function to write, among prose, helpers and tests.
import { depthChange, tokensOf, tryParse } from '../javascript-syntax.ts';
import { tryTyped } from './typescript.ts';

export interface Header {
  name: string;
  /** Without `export`, and up to the brace that opens the body. */
  signature: string;
  /** What stands between the brackets. */
  parameters: string;
  start: number;
  /** Past the body, if there is one. */
  end: number;
  /** Its statements, if it has an end. An arrow function's expression is given as a `return`. */
  body?: string;
  /** The signature and that body, as they were written. */
  source?: string;
  /** The body's brackets do not match, so its indentation told where it ends. */
  isUnclosed?: boolean;
}

const NAME = String.raw`[\p{ID_Start}_$][\p{ID_Continue}$]*`;
const EXPORT = String.raw`[ \t]*(?:export\s+(?:default\s+)?)?`;
const GENERICS = String.raw`(?:<[^\n()]{1,200}>)?`;
const VARIABLE_TYPE = String.raw`(?::(?:[^\n=]|=>){1,200}|\s*)`;
const opening = (pattern: string): RegExp => new RegExp(`^${EXPORT}(?<opening>${pattern})`, 'u');

const DECLARED = opening(String.raw`(?:async\s+)?function[\s*]+(?<name>${NAME})\s*${GENERICS}(?=\()`);
const ASSIGNED = opening(
  String.raw`(?:const|let|var)\s+(?<name>${NAME})${VARIABLE_TYPE}=(?!>)\s*(?:async\b\s*)?(?<keyword>function[\s*]*(?:${NAME}\s*)?)?${GENERICS}(?=\(|${NAME}\s*=>)`,
);
// "Sort (ascending)" is prose.
const BARE = opening(
  String.raw`(?<async>async\s+)?(?!(?:if|for|while|switch|catch|assert|function)\b|\p{Lu}\p{Ll}+ )(?<name>${NAME}) ?(?=\()`,
);
/** Words after a colon are passed over. Their length is bounded, since the spaces after them could be split off in every way. */
const AFTER_PARAMETERS =
  /^(?:[ \t]*:[^\n{=;]{1,200})?(?<arrow>\s*=>)?(?:(?<brace>\s*\{)|[ \t;]*(?=$|\n|\/[/*]))/;
/** Each line may open a bracket that nothing closes, so the search for its end is bounded. */
const MAX_PARAMETERS_LENGTH = 1000;
const MAX_RETURN_TYPE_LENGTH = 300;
/** Each place where a return type might end costs a parse. */
const MAX_TYPE_ENDS = 24;
/** The expression may stand on the next line, if it is indented. */
const ARROW_TO_EXPRESSION = /^\s*=>[ \t]*(?:\n[ \t]+)?(?=[^\s{;])(?!\/[/*])/;
export const RUNS_TESTS = /^(?:tests?(?![a-z])|(?:main|run|runTests|check)$)/;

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

/** Where the lines end that are indented under the one at `start`, or close its brackets. */
function blockEnd(text: string, start: number): number {
  let end = lineEnd(text, start);
  const indent = text.slice(start, end).search(/\S/);
  for (let at = end + 1; at < text.length; at = lineEnd(text, at) + 1) {
    const line = text.slice(at, lineEnd(text, at)).trimEnd();
    if (line === '') continue;
    if (line.search(/\S/) <= indent && !/^\s*[)\]}.]/.test(line)) break;
    end = at + line.length;
  }
  return end;
}

/** The TypeScript return type that the text starts with, colon and all. It may have braces and arrows of its own. */
function returnTypeIn(text: string, isArrow: boolean): string {
  if (!/^[ \t]*:[ \t]*\S/.test(text)) return '';
  const ends = [...text.matchAll(isArrow ? /[{;\n]|=>|\/[/*]|$/g : /[{;\n]|\/[/*]|$/g)];
  const types = ends.slice(0, MAX_TYPE_ENDS).map(({ index }) => text.slice(0, index).trimEnd());
  return (
    types.find((type) => tryTyped(`function f()${type} {}`)?.body[0]?.type === 'FunctionDeclaration') ?? ''
  );
}

/** Goes on from a header whose opening brace ends at `from`. */
function withBody(text: string, header: Header, from: number): Header {
  const close = closeOf(text, from - 1);
  const end = close === undefined ? blockEnd(text, header.start) : close + Number(text[close] === ';');
  const source = header.signature + text.slice(from, end);
  if (close !== undefined) return { ...header, end, source, body: text.slice(from, close - 1) };
  // What is indented under an open header may as well be tests.
  const body = text.slice(from, end);
  return /^\s*return\b/m.test(body.replace(/\n\s+/g, '\n'))
    ? { ...header, end, source, body, isUnclosed: true }
    : header;
}

function headerAt(text: string, start: number, form: RegExp): Header | undefined {
  const found = form.exec(text.slice(start));
  if (!found) return undefined;
  const { opening = '', name = '', keyword, async = '' } = found.groups ?? {};
  const open = start + found[0].length;
  const bracketed = text[open] === '(';
  const limit = form === BARE ? lineEnd(text, open) : open + MAX_PARAMETERS_LENGTH;
  const close = bracketed ? closeOf(text, open, limit) : text.indexOf('=>', open);
  if (close === undefined) return undefined;
  const isArrow = form === ASSIGNED && !keyword;
  const parameters = bracketed ? text.slice(open + 1, close - 1) : text.slice(open, close).trim();
  const returnType = returnTypeIn(text.slice(close, close + MAX_RETURN_TYPE_LENGTH), isArrow);
  const typeEnd = close + returnType.length;
  const lead = form === BARE ? `${async}function ${name}` : opening;
  const signature = `${lead}(${parameters})${returnType}${isArrow ? ' =>' : ''} {`;
  const known = { name, signature, parameters, start };

  const toExpression = isArrow ? ARROW_TO_EXPRESSION.exec(text.slice(typeEnd)) : null;
  if (toExpression) {
    const end = Math.max(blockEnd(text, start), lineEnd(text, typeEnd));
    const body = `return ${text.slice(typeEnd + toExpression[0].length, end)}`;
    return { ...known, end, body, source: lead + text.slice(open, end) };
  }
  const after = AFTER_PARAMETERS.exec(text.slice(typeEnd));
  if (!after) return undefined;
  const { arrow, brace } = after.groups ?? {};
  // Otherwise it is a value in brackets, or a call.
  const mustParse = form === BARE || (isArrow && !arrow && !brace);
  if (mustParse && !tryTyped(`(${parameters}) => {}`)) return undefined;
  const header = { ...known, end: typeEnd + after[0].length };
  return brace ? withBody(text, header, header.end) : header;
}

const namesCalledIn = (text: string): string[] =>
  [...text.matchAll(/([\p{ID_Continue}$]+)(\(|<)?/gu)].flatMap(([, name = '', mark]) => (mark ? name : []));

/** In TypeScript, a header with no body may come before another of the same function. */
const isOverload = (text: string, { name, body, end }: Header): boolean =>
  body === undefined && DECLARED.exec(text.slice(lineEnd(text, end)).trimStart())?.groups?.name === name;

/** The functions that start a line outside any comment or other function, up to the first test. */
function headersIn(text: string, forms: RegExp[]): Header[] {
  const headers: Header[] = [];
  const names = new Set<string>();
  const lastCommentEnd = text.lastIndexOf('*/');
  for (let at = 0; at < text.length;) {
    const header = forms.map((form) => headerAt(text, at, form)).find(Boolean);
    const piece = text.slice(at, header?.end ?? lineEnd(text, at));
    const asserts = (!header || header.body) && /\b(?:assert|expect)\b/.test(piece);
    // The function itself may assert, and call a helper.
    const isTest = asserts && (!header || header.parameters === '' || RUNS_TESTS.test(header.name));
    if (isTest && namesCalledIn(piece).some((name) => names.has(name))) break;
    if (header && !isOverload(text, header)) {
      headers.push(header);
      names.add(header.name);
      if (header.body === undefined || header.isUnclosed) break;
    }
    const opensComment = at < lastCommentEnd && /^[ \t]*\/\*/.test(piece);
    at = lineEnd(text, header?.end ?? (opensComment ? text.indexOf('*/', at) : at)) + 1;
  }
  return headers;
}

/** Whether its body is missing, left open, or holds only comments. */
export const isUnwritten = ({ body = '' }: Header): boolean => tryParse(body)?.body.length === 0;

/** The names that each function's body has, apart from its own. */
const namesUsedBy = (headers: Header[]): Set<string> =>
  new Set(
    headers.flatMap(
      ({ name, body = '' }) => body.match(/[\p{ID_Continue}$]+/gu)?.filter((word) => word !== name) ?? [],
    ),
  );

/** Whether it is there to test another function: by its name, or as it returns nothing and is run alone or given results. */
function isTestCode({ name, parameters, body = 'return' }: Header, givenResults: Set<string>): boolean {
  return RUNS_TESTS.test(name) || (!/\breturn\b/.test(body) && (parameters === '' || givenResults.has(name)));
}

/** Those that pass the test, or all if none does. */
function preferring(headers: Header[], test: (header: Header) => boolean): Header[] {
  return headers.some(test) ? headers.filter(test) : headers;
}

/**
 * The last function that is still to be written. Failing that, the one to fix: the last that the tests
 * call, and that is no helper of another such.
 */
export function findHeader(text: string, tests = ''): Header | undefined {
  const declared = headersIn(text, [DECLARED, ASSIGNED]);
  const names = new Set(declared.map(({ name }) => name));
  const nested = [...`${text}\n${tests}`.matchAll(/^[ \t]*([\w$]+)\(([\w$]+)\(/gm)];
  const givenResults = new Set(
    nested.flatMap(([, outer = '', inner = '']) => (names.has(inner) ? outer : [])),
  );
  const own = preferring(declared, (header) => !isTestCode(header, givenResults));
  const calls = new Set(namesCalledIn(`${text.slice(own.at(-1)?.end)}\n${tests}`));
  const tested = preferring(own, ({ name }) => calls.has(name));
  const used = namesUsedBy(tested);
  const isHelper = ({ name, body }: Header): boolean =>
    body !== undefined && used.has(name) && !calls.has(name) && tested !== own;

  const unwritten = declared.filter((header) => isUnwritten(header) && !isHelper(header));
  // Tests may have empty functions of their own, so one that they call is preferred.
  const rest = text.slice(unwritten.at(-1)?.end);
  const called = unwritten.findLast(({ name, body }) => body === undefined || rest.includes(`${name}(`));
  if (unwritten.length > 0) return called ?? unwritten.at(-1);
  // `f(a, b)` counts only now, and only with a new name, since a call looks the same.
  const bare = headersIn(text, [DECLARED, ASSIGNED, BARE]).findLast(isUnwritten);
  if (bare && !names.has(bare.name)) return bare;
  return preferring(tested, ({ name }) => !used.has(name)).at(-1);
}
