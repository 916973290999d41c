// Python's logical lines, which is all that is needed before the runtime has loaded. Its `ast` does the parsing.

export interface Line {
  /** Of its first physical line, from 1. */
  number: number;
  text: string;
  /** As long as `text`, with comments blanked and the insides of strings filled in. */
  code: string;
  indent: number;
}

const STRING_OR_COMMENT =
  /#.*|"""(?:\\[^]|[^\\])*?(?:"""|\\?$)|'''(?:\\[^]|[^\\])*?(?:'''|\\?$)|"(?:\\[^]|[^\\"\n])*"?|'(?:\\[^]|[^\\'\n])*'?/g;
/** No bracket can hold these, so they end one that prose or a typing error left open. */
const STATEMENT = /^\s*(?:def|class|assert|import|return|>>>) /;

export const masked = (source: string): string =>
  source.replace(STRING_OR_COMMENT, (found) =>
    found.startsWith('#') ? ' '.repeat(found.length) : '"'.repeat(found.length),
  );

export const depthChange = (mark: string): number =>
  Number('([{'.includes(mark)) - Number(')]}'.includes(mark));

export function linesOf(source: string): Line[] {
  const lines: Line[] = [];
  let [start, number, depth] = [0, 1, 0];
  let open: Line | undefined;
  for (const code of masked(source).split('\n')) {
    const text = source.slice(start, start + code.length);
    if (open && !STATEMENT.test(code)) {
      open.text += `\n${text}`;
      open.code += `\n${code}`;
    } else {
      lines.push((open = { number, text, code, indent: text.search(/\S|$/) }));
      depth = 0;
    }
    for (const mark of code) depth += depthChange(mark);
    if (depth <= 0 && !code.endsWith('\\')) open = undefined;
    start += code.length + 1;
    number += text.split('\n').length;
  }
  return lines;
}

export const isBlank = ({ code }: Line): boolean => code.trim() === '';

export const textOf = (lines: readonly Line[]): string =>
  lines
    .map(({ text }) => text)
    .join('\n')
    .replace(/^\s*\n/, '')
    .trimEnd();

/** The top-level statements, each with its decorators, its clauses and the comments above it. */
export function blocksOf(source: string): Line[][] {
  const blocks: Line[][] = [];
  let waiting: Line[] = [];
  for (const line of linesOf(source)) {
    waiting.push(line);
    if (line.text.trim() === '' || (line.indent === 0 && (isBlank(line) || line.code.startsWith('@'))))
      continue;
    const last = blocks.at(-1);
    if (last && (line.indent > 0 || /^(?:else|elif|except|finally)\b/.test(line.code))) last.push(...waiting);
    else blocks.push(waiting);
    waiting = [];
  }
  return textOf(waiting) === '' ? blocks : [...blocks, waiting];
}

/** The line that says what a block is. */
export const headOf = (block: readonly Line[]): Line | undefined =>
  block.find((line) => !isBlank(line) && !line.code.startsWith('@'));

export const opening = (block: readonly Line[]): string => headOf(block)?.code ?? '';

export const functionIn = (code: string): string | undefined =>
  /^(?:async +)?def +([\p{ID_Continue}]+) *[([]/u.exec(code)?.[1];

/** The name that a `def`, a `class` or an assignment gives. */
export const nameGivenBy = (code: string): string | undefined =>
  functionIn(code) ??
  /^(?:class +(?=\w+ *[:([])|(?=\w+(?:, ?\w+)* *(?:: ?[\w.[\], |]+)?=[^=>]))(\w+)/.exec(code)?.[1];

export const isImport = (code: string): boolean =>
  /^(?:import [\w., ]+$|from [\w.]+ import )/.test(code.trimEnd());

/** Where the mark first stands outside all brackets, or -1. */
export function outerIndex(code: string, mark: string): number {
  for (let [at, depth] = [0, 0]; at < code.length; depth += depthChange(code.charAt(at++)))
    if (depth === 0 && code.startsWith(mark, at)) return at;
  return -1;
}

/** Each call of the function in the text, as it is written. */
export function callsIn(text: string, name: string): string[] {
  const MAX_CALL = 300;
  return [...text.matchAll(new RegExp(`(?<![\\w.]|def )${name}\\(`, 'g'))].flatMap(({ index }) => {
    const code = masked(text.slice(index, index + MAX_CALL));
    let [end, depth] = [name.length, 0];
    do depth += depthChange(code.charAt(end++));
    while (depth > 0 && end < code.length);
    return depth === 0 ? text.slice(index, index + end) : [];
  });
}

export function dedent(text: string): string {
  const lines = text.split('\n');
  const indent = lines.reduce(
    (least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least),
    Infinity,
  );
  return lines.map((line) => line.slice(indent)).join('\n');
}

export const indented = (text: string, indent: string): string => text.replace(/^(?=.)/gm, indent);

export const paragraphs = (...parts: string[]): string => parts.filter((part) => part.trim()).join('\n\n');
