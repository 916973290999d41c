// Python's logical lines, which is all that is needed before the runtime has loaded. Its `ast` does the parsing.

export interface Line {
  /** Of its first physical line, from 1. */
  number: number;
  text: string;
  /** As long as `text`, with comments blanked and the insides of strings filled in. */
  code: string;
  indent: number;
}

/** A top-level statement, with its decorators, its clauses and the comments above it. */
export type Block = Line[];

const STRING_OR_COMMENT =
  /#.*|"""(?:\\[^]|[^\\])*?(?:"""|\\?$)|'''(?:\\[^]|[^\\])*?(?:'''|\\?$)|"(?:\\[^]|[^\\"\n])*"?|'(?:\\[^]|[^\\'\n])*'?/g;
/** No bracket can hold these, so they end one that prose or a typing error left open. */
const STATEMENT = /^\s*(?:def|class|assert|import|return|>>>) /;
const DOCSTRING = /^\s*[rRuU]?"+\s*$/;
const PLACEHOLDER = /^\s*(?:pass|\.\.\.|raise NotImplementedError\b.*)\s*$/;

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

export function blocksOf(source: string): Block[] {
  const blocks: Block[] = [];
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
const headOf = (block: Block): Line | undefined =>
  block.find((line) => !isBlank(line) && !line.code.startsWith('@'));

export const opening = (block: Block): string => headOf(block)?.code ?? '';

export const functionIn = (code: string): string | undefined =>
  /^(?:async +)?def +([\p{ID_Continue}]+) *[([]/u.exec(code)?.[1];

/** The names that a `def`, a `class`, a `type` or an assignment gives. */
function namesOf(block: Block): string[] {
  const code = opening(block);
  const name = functionIn(code) ?? /^(?:class|type) +(\w+) *[:([=]/.exec(code)?.[1];
  if (name) return [name];
  const targets = /^(\w+(?:, ?\w+)*) *(?:: ?[\w.[\]", |]+)?=[^=>]/.exec(code.replace(/ +/g, ' '))?.[1];
  return targets?.split(/, ?/) ?? [];
}

export const nameOf = (block: Block): string | undefined => namesOf(block)[0];

export const codeIn = (block: Block): string => block.map(({ code }) => code).join('\n');

/** Its variables and keywords, without attributes. An f-string may use any word that it holds. */
export function wordsIn(block: Block): Set<string> {
  const lines = block.map(({ code, text }) => (/\b(?:r?f|fr)"/i.test(code) ? text : code));
  return new Set(lines.join('\n').match(/(?<![.\p{ID_Continue}])\p{ID_Continue}+/gu));
}

/** The first blocks, and those of the others that give a name which they use, however indirectly. */
export function reachedFrom(first: Block[], others: Block[]): Set<Block> {
  const givers = new Map<string, Block[]>();
  for (const block of others) {
    const imported = isImport(opening(block)) ? opening(block).split('import ')[1] : undefined;
    for (const name of imported?.match(/\w+/g) ?? namesOf(block))
      (givers.get(name) ?? givers.set(name, []).get(name))?.push(block);
  }
  const reached = new Set(first);
  // The loop also visits the blocks that are added while it runs.
  for (const block of reached)
    for (const word of wordsIn(block))
      for (const giver of givers.get(word)?.splice(0) ?? []) reached.add(giver);
  return reached;
}

/** Splits a function into its header, its docstring and the rest, which is empty for a placeholder. */
export function partsOf(block: Block): Record<'header' | 'docstring' | 'body', string> {
  const head = headOf(block) as Line;
  const at = block.indexOf(head);
  const colon = outerIndex(head.code, ':');
  const def = head.text.slice(0, colon < 0 ? head.code.trimEnd().length : colon);
  const inline =
    colon < 0 || head.code.slice(colon + 1).trim() === '' ? '' : head.text.slice(colon + 1).trim();
  const rest = block.slice(at + 1);
  const first = rest.findIndex((line) => !isBlank(line));
  const documented = DOCSTRING.test(rest[first]?.code ?? '') ? first + 1 : 0;
  const statements = rest.slice(documented);
  const isWritten = statements.some((line) => !isBlank(line) && !PLACEHOLDER.test(line.code));
  const body = inline && !PLACEHOLDER.test(inline) ? `    ${inline}` : isWritten ? textOf(statements) : '';
  const header = textOf([...block.slice(0, at), { ...head, text: `${def}:` }]);
  return { header, docstring: rest[documented - 1]?.text.trimEnd() ?? '', body };
}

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

/** Of a body's first statement. */
export const indentOf = (body: string): string => /^[ \t]+(?=[^\s#])/m.exec(body)?.[0] ?? '    ';

export const indented = (text: string, indent: string): string => text.replace(/^(?=.)/gm, indent);

export const paragraphs = (...parts: string[]): string => parts.filter((part) => part.trim()).join('\n\n');
