// Tells the function in a model's code, and what it needs, from the examples and tests around it.
import type { AnyNode } from 'acorn';
import { simple } from 'acorn-walk';
import { freeNamesIn } from './free-names.ts';
import { withoutModuleSyntax } from './imports.ts';
import {
  calleeOf,
  isFunction,
  namesDeclaredBy,
  parseProgram,
  pathOf,
  withoutStatements,
} from '../javascript-syntax.ts';

/** What examples, tests and programs around a function use. */
const OUTSIDE = 'require process document window prompt alert module exports assert expect test it describe';
const BUILT_IN = /^(?:Array|String|Number|Math|Set|Map|Object|Date|globalThis)$/;
const COMMENT_AFTER = /[ \t]*(?:\/\/.*|\/\*.*?\*\/)|/y;

export interface PreparedAnswer {
  code: string;
  /** The paths, such as `Array.prototype.last`, that it assigns to. */
  assigned: string[][];
}

interface Statement {
  node: AnyNode;
  /** What it declares, or assigns to. */
  defines: string[];
  uses: string[];
  /** It only declares functions or classes, so it does nothing until they are used. */
  inert: boolean;
}

export const declaresFunctions = (statement: AnyNode): boolean =>
  statement.type === 'VariableDeclaration'
    ? statement.declarations.every(({ init }) => init && isFunction(init))
    : statement.type === 'FunctionDeclaration' || statement.type === 'ClassDeclaration';

function describe(node: AnyNode): Statement {
  const expression = node.type === 'ExpressionStatement' ? node.expression : undefined;
  let target: AnyNode | undefined;
  if (expression?.type === 'AssignmentExpression') target = expression.left;
  else if (expression?.type === 'CallExpression' && /^Object\.(?:assign|define)/.test(calleeOf(expression)))
    target = expression.arguments[0];
  const prints = /^(?:console|assert)\b/.test(calleeOf(expression));
  return {
    node,
    defines: target ? pathOf(target).slice(0, 1) : namesDeclaredBy(node),
    uses: prints ? [] : [...freeNamesIn(node)],
    inert: declaresFunctions(node),
  };
}

/** The names that follow from `first`, where any name on the left of a link brings in all on its right. */
function reachedFrom(first: string[], links: [string[], string[]][]): Set<string> {
  const byName = new Map<string, Set<string[]>>();
  for (const [left, right] of links) {
    const unread = [...right];
    for (const name of left) byName.set(name, (byName.get(name) ?? new Set<string[]>()).add(unread));
  }
  const names = new Set(first);
  // A set's loop also visits what is added on the way. Emptying a list keeps it from being read twice.
  for (const name of names)
    for (const unread of byName.get(name) ?? []) for (const next of unread.splice(0)) names.add(next);
  return names;
}

const anyIn = (names: string[], set: Set<string>): boolean => names.some((each) => set.has(each));

/**
 * The statements that the function `name` needs: what it uses, and what fills its tables. `spare` ones
 * declare other functions, which do no harm. All the rest are uses of the answer, and no part of it.
 */
export function partsOf(body: readonly AnyNode[], name: string): Record<'needed' | 'spare', Set<AnyNode>> {
  const statements = body.map(describe);
  const links = statements.map(({ defines, uses }): [string[], string[]] => [defines, uses]);
  const defined = statements.flatMap(({ defines }) => defines);
  const roots = defined.includes(name) ? [name] : [name, 'module', 'exports'];
  const used = reachedFrom([...roots, ...defined.filter((each) => BUILT_IN.test(each))], links);
  const others = statements.filter(({ defines }) => !anyIn(defines, used));
  const builtOn = (names: string[], among: Statement[]): Set<string> =>
    reachedFrom(
      names,
      among.map(({ defines, uses }) => [uses, defines]),
    );

  const outside = OUTSIDE.split(' ').filter((each) => !used.has(each) && !defined.includes(each));
  const examples = builtOn([name, ...outside], others);
  const variables = statements.flatMap(({ node, inert }) => (inert ? [] : namesDeclaredBy(node)));
  const tables = builtOn(
    variables.filter((each) => used.has(each)),
    statements,
  );
  const harmless = others.filter(({ uses }) => !anyIn(uses, examples));
  const setUp = new Set(
    harmless.filter(({ node, uses }) => namesDeclaredBy(node).length === 0 && anyIn(uses, tables)),
  );
  const needed = reachedFrom([...used, ...[...setUp].flatMap(({ uses }) => uses)], links);
  const nodesOf = (some: Statement[]): Set<AnyNode> => new Set(some.map(({ node }) => node));
  return {
    needed: nodesOf(statements.filter((each) => setUp.has(each) || anyIn(each.defines, needed))),
    spare: nodesOf(harmless.filter(({ inert }) => inert)),
  };
}

/** Each statement goes or stays with the comments above it and at the end of its line. */
export function keeping(
  source: string,
  body: readonly AnyNode[],
  isKept: (node: AnyNode) => boolean,
): string {
  let [text, done, followsGap] = ['', 0, false];
  for (const node of body) {
    const [before, code] = [source.slice(done, node.start), source.slice(node.start, node.end)];
    COMMENT_AFTER.lastIndex = node.end;
    const after = COMMENT_AFTER.exec(source)?.[0] ?? '';
    done = node.end + after.length;
    // What is taken out may have been all that parted two statements.
    const lead = followsGap && !before.includes('\n') ? `\n${before.trimStart()}` : before;
    const guard = followsGap && /^[([`+\-/]/.test(code) ? ';' : '';
    followsGap = !isKept(node);
    if (!followsGap) text += lead + guard + code + after;
  }
  return text.trim();
}

/** The answer as a plain script, line for line. */
export const asScript = (answer: string): string => withoutModuleSyntax(answer.replace(/^#!/, '//'));

/** Makes an answer ready to run. Throws acorn's error if it does not parse. */
export function prepareAnswer(answer: string, name: string): PreparedAnswer {
  const source = asScript(answer);
  const program = parseProgram(source);
  const { needed, spare } = partsOf(program.body, name);
  const strays = program.body.filter((node) => !needed.has(node) && !spare.has(node));
  const assigned: string[][] = [];
  simple(program, { AssignmentExpression: ({ left }) => void assigned.push(pathOf(left)) });
  return { code: withoutStatements(source, strays), assigned };
}
