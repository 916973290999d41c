// Tells the function that a pasted file is about from its helpers and its tests.
import {
  type Block,
  codeIn,
  functionIn,
  isBlank,
  isImport,
  nameOf,
  opening,
  partsOf,
  reachedFrom,
  textOf,
  wordsIn,
} from './source.ts';

const TEST_BLOCK = /^(?:(?:async +)?def +test\w*\(|def check\(candidate\b|class +(?:Test|\w+\(.*TestCase))/;
const MAIN = /^(?:if __name__\b|(?:async +)?def main\(\))/;
const MAY_TEST = /assert|raise|test|[=!]=|=>|\) *#/i;

const isFunction = (block: Block): boolean => functionIn(opening(block)) !== undefined;
const isDefinition = (block: Block): boolean => isImport(opening(block)) || nameOf(block) !== undefined;

/** By its name, or as it returns nothing and takes no arguments or ends in an assertion. */
function isTestCode(block: Block): boolean {
  if (TEST_BLOCK.test(opening(block)) || MAIN.test(opening(block))) return true;
  if (!isFunction(block) || partsOf(block).body === '' || /\b(?:return +\S|yield\b)/.test(codeIn(block)))
    return false;
  return /^[^(]*\(\)/.test(opening(block)) || /\bassert\b/.test(block.at(-1)?.code ?? '');
}

/** Those that pass the test, or all if none does. */
const preferring = (blocks: Block[], test: (block: Block) => boolean): Block[] =>
  blocks.some(test) ? blocks.filter(test) : blocks;

/** The last unwritten function. Where all are written, the last that the tests name, and that no other such uses. */
function targetAmong(blocks: Block[], tests: string): Block | undefined {
  // Overloads come before the function itself.
  const latest = new Map(blocks.filter(isFunction).map((block) => [nameOf(block), block]));
  const functions = preferring([...latest.values()], (block) => !isTestCode(block));
  const others = blocks.filter((block) => !isFunction(block) || isTestCode(block));
  const named = new Set([tests, ...others.map(textOf)].join('\n').match(/\p{ID_Continue}+/gu));
  const tested = preferring(functions, (block) => named.has(nameOf(block) ?? ''));
  const used = new Set(
    tested.flatMap((block) => [...wordsIn(block)].filter((word) => word !== nameOf(block))),
  );
  return (
    functions.findLast((block) => partsOf(block).body === '' && !isTestCode(block)) ??
    preferring(tested, (block) => !used.has(nameOf(block) ?? '')).at(-1)
  );
}

/** A `main` that tests nothing may read input and print, so it is neither a helper nor a test. */
function withoutMain(blocks: Block[]): Block[] {
  const isMain = (block: Block): boolean => MAIN.test(opening(block));
  const rest = blocks.filter((block) => !isMain(block));
  const lines = blocks.filter(isMain).flatMap((block) => block.filter((line) => !isBlank(line)).slice(1));
  return MAY_TEST.test(textOf(lines)) || rest.some(isTestCode) || !rest.some(isFunction) ? blocks : rest;
}

export interface PastedFile {
  prose: Block[];
  helpers: Block[];
  target: Block;
  tests: Block[];
}

/** `tests` are those that were given apart from the file. */
export function splitFile(pasted: Block[], tests: string): PastedFile | undefined {
  const blocks = withoutMain(pasted);
  const target = targetAmong(blocks, tests);
  if (!target) return undefined;
  const [start, at] = [blocks.findIndex(isDefinition), blocks.indexOf(target)];
  const [above, below] = [blocks.slice(start, at), blocks.slice(at + 1)];

  // Helpers move above the function, where only other functions can name it.
  const end = below.findIndex((block) => !isDefinition(block) && !isTestCode(block));
  const movable = below
    .slice(0, end < 0 ? undefined : end)
    .filter((block) => isFunction(block) || !wordsIn(block).has(nameOf(target) ?? ''));
  const functions = [...above, ...movable].filter((block) => isFunction(block) && !isTestCode(block));
  const needed = reachedFrom([target, ...functions], [...above, ...movable]);
  const helpers = new Set([
    ...above.filter((block) => needed.has(block) || !isTestCode(block)),
    ...movable.filter((block) => needed.has(block)),
  ]);
  return {
    prose: blocks.slice(0, start),
    helpers: [...helpers],
    target,
    tests: [...above, ...below].filter((block) => !helpers.has(block)),
  };
}
