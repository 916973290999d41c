// Finds the code in a reply, and makes it a file that plain Python can run.
import type { EarlyStop } from '../../search/world.ts';
import { endsInClosedFence, fencesIn, GAP_AFTER_FENCE, PROSE_AFTER_FENCE } from '../reply-text.ts';
import { codeOf, type PythonProblem } from './problem.ts';
import {
  type Block,
  blocksOf,
  callsIn,
  codeIn,
  dedent,
  functionIn,
  indented,
  indentOf,
  isImport,
  masked,
  nameOf,
  opening,
  partsOf,
  reachedFrom,
  textOf,
} from './source.ts';

/** Models often leave these imports out. */
const MODULES = 'bisect collections functools hashlib heapq itertools json math random re string'.split(' ');
const MEMBERS = Object.entries({
  typing: 'Any Callable Dict Iterable List Optional Set Tuple Union',
  collections: 'Counter OrderedDict defaultdict deque',
  functools: 'lru_cache reduce',
});
const EXAMPLE = /^(?:print\(|assert\b|if __name__|>>>|# *(?:example|test|usage))/i;
const SET_UP = /^(?:(?:for|while|if|try|with)\b.*:\s*$|[\w.]+(?:\[.*\] *=|\.\w+\(.*\)\s*$))/;

const defines = (block: Block, name: string): boolean =>
  nameOf(block) === name && (!functionIn(opening(block)) || partsOf(block).body !== '');

/** The function, with the statements that it needs. Prose, examples and tests are left out. */
function neededBy(main: Block, own: Block[], others: Block[], name: string): Block[] {
  const ownNames = new Set(own.map(nameOf));
  const candidates = [
    ...others.filter((block) => !ownNames.has(nameOf(block)) || isImport(opening(block))),
    ...own,
  ];
  const isUse = (block: Block): boolean =>
    !/^(?:async|def|class)\b/.test(opening(block)) && callsIn(codeIn(block), name).length > 0;
  const helpers = candidates.filter((block) => nameOf(block) !== name && !isUse(block));
  const setUp = own.filter(
    (block) =>
      SET_UP.test(opening(block)) &&
      !EXAMPLE.test(opening(block)) &&
      !isUse(block) &&
      !codeIn(block).includes('print('),
  );
  const imports = helpers.filter(
    (block) => isImport(opening(block)) && !/\b(?:pytest|unittest|doctest)\b/.test(opening(block)),
  );
  const needed = reachedFrom([main, ...imports, ...setUp], helpers);
  return candidates.filter((block) => needed.has(block));
}

function writtenFunction(reply: string, name: string): Block[] | undefined {
  const fenced = fencesIn(reply);
  // A string in bare code may hold a fence.
  for (const texts of [fenced, [reply.replace(/^[A-Z].*?[:`] ?(?=def )/m, '')]]) {
    const files = texts.map((text) => blocksOf(dedent(text)));
    // A later version corrects an earlier one.
    const own = files.findLast((blocks) => blocks.some((block) => defines(block, name)));
    const main = own?.findLast((block) => defines(block, name));
    if (own && main) return neededBy(main, own, files.filter((file) => file !== own).flat(), name);
  }
  return undefined;
}

/** For a reply that goes on from the `def`. */
function withHeader(reply: string, { header, name }: PythonProblem): Block[] | undefined {
  const text = (fencesIn(reply)[0] ?? reply).replace(/^\s*\n(?=.)|^[A-Z].*:\n+/, '');
  const [first = '', ...rest] = text.split('\n');
  const isOtherFunction = /^(?:async )?def /m.test(text) && !/^\s/.test(first) && !/^return\b/m.test(text);
  if (isOtherFunction || !/^[ \t]*(?:return|yield|raise)\b/m.test(text)) return undefined;
  // A reply that was trimmed has lost the indentation of its first line only.
  const depth = rest.find((line) => line.trim() !== '')?.search(/\S/) ?? 0;
  const wasTrimmed =
    depth >= (masked(first).trimEnd().endsWith(':') ? 8 : 4) && !/^return\b/m.test(rest.join('\n'));
  const body = /^\s/.test(first) ? text : wasTrimmed ? `    ${text}` : indented(text, '    ');
  return writtenFunction(`${header}\n${body}`, name);
}

function missingImports(source: string): string[] {
  const code = masked(source);
  const lacks = (word: string, use: string): boolean =>
    new RegExp(`(?<![\\w.])${word}${use}`).test(code) &&
    !new RegExp(
      `(?:import|def|class|for|as|lambda)\\b[^\\n:]{0,200}\\b${word}\\b(?![.[])|\\b${word} *[=:,)]`,
    ).test(code.replace(/^[ \t]*from \w+/gm, ''));
  return [
    ...MODULES.filter((module) => lacks(module, '\\.\\w')).map((module) => `import ${module}`),
    ...MEMBERS.flatMap(([module, members]) => {
      const lacking = members.split(' ').filter((member) => lacks(member, '[[(]'));
      return lacking.length > 0 ? `from ${module} import ${lacking.join(', ')}` : [];
    }),
  ];
}

/** The given code comes first, where the reply has not rewritten it. Given classes stay, since the tests use them. */
function withHelpers(written: Block[], problem: PythonProblem): Block[] {
  const given = blocksOf(problem.helpers).filter((block) => textOf(block) !== '');
  // Given blocks with the function's own name are its overloads.
  const helperOf = (block: Block): string | undefined =>
    nameOf(block) === problem.name ? undefined : nameOf(block);
  const rewritten = new Map(written.filter(helperOf).map((block) => [nameOf(block), block]));
  const copied = new Set(written.map(textOf));
  const stays = (block: Block): boolean =>
    copied.has(textOf(block)) || (opening(block).startsWith('class ') && problem.body === '');
  const helpers = given.map((block) => (stays(block) ? block : (rewritten.get(nameOf(block)) ?? block)));
  const [names, texts] = [
    new Set(given.flatMap((block) => helperOf(block) ?? [])),
    new Set(given.map(textOf)),
  ];
  return [
    ...helpers,
    ...written.filter((block) => !texts.has(textOf(block)) && !names.has(nameOf(block) ?? '')),
  ];
}

function fileOf(blocks: Block[], moreImports: string[] = []): string {
  const imports = blocks.filter((block) => isImport(opening(block))).map(textOf);
  const rest = blocks.filter((block) => !isImport(opening(block))).map(textOf);
  return [[...new Set([...imports, ...moreImports])].join('\n'), ...rest].filter(Boolean).join('\n\n\n');
}

/** The user's docstring stays, since the model is told to write none. */
function documented(blocks: Block[], { name, docstring }: PythonProblem): Block[] {
  return blocks.map((block) => {
    if (docstring === '' || functionIn(opening(block)) !== name) return block;
    const { header, body } = partsOf(block);
    return blocksOf(`${header}\n${indentOf(body)}${docstring.trimStart()}\n${body}`).flat();
  });
}

/** Code that is not the function asked for is still returned, so that the check can say what is wrong with it. */
export function readPython(typed: string, problem: PythonProblem): string | undefined {
  const reply = typed.replace(/\r\n?/g, '\n');
  const written = writtenFunction(reply, problem.name) ?? withHeader(reply, problem);
  if (!written) return (fencesIn(reply)[0] ?? /^(?:async )?def [^]*/m.exec(reply)?.[0])?.trim();
  const blocks = withHelpers(documented(written, problem), problem);
  return fileOf(blocks, missingImports(fileOf(blocks)));
}

/** The user's own function, spelt as an answer is. It gets no imports, since a missing one may be its bug. */
export const originalOf = (problem: PythonProblem): string => fileOf(blocksOf(codeOf(problem)));

export const pythonStop = ({ name }: PythonProblem): EarlyStop => ({
  endMarks: [GAP_AFTER_FENCE, '\n\n# Example', '\n\n# Test', '\nprint(', '\nassert ', ...PROSE_AFTER_FENCE],
  isWhole(lines) {
    // Until then, a helper may follow the function.
    const isPastCode = EXAMPLE.test(lines.trimEnd().split('\n').at(-1) ?? '') || endsInClosedFence(lines);
    return isPastCode && writtenFunction(lines, name) !== undefined;
  },
});
