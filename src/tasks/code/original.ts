// A function that was pasted with its body, and the code that was pasted below it.
import type { AnyNode, Program } from 'acorn';
import { namesDeclaredBy, pathOf, tokensOf } from '../javascript-syntax.ts';
import { declaresFunctions, keeping, partsOf } from './answer.ts';
import { type Header, RUNS_TESTS } from './header.ts';
import { declaresType, parseTyped, tryTyped, withoutExport } from './typescript.ts';

/** With no spaces or comments: a placeholder, a lone constant, or a `throw` that says it is yet to be written. */
const STUB =
  /^(?:(?:return)?(?:\.\.\.|…|todo|pass|null|undefined|true|false|NaN|-?[01]|""|''|``|\[\]|\{\})?(?:as\w+)?|throw[^;]{0,100}(?:implement|todo|stub)[^;]{0,100});?$/i;
const MAX_STUB_TOKENS = 10;
/** Each try parses the text again. */
const MAX_CUTS = 5;

function isStub(body: string): boolean {
  const tokens: string[] = [];
  try {
    for (const { start, end } of tokensOf(body))
      if (tokens.push(body.slice(start, end)) > MAX_STUB_TOKENS) return false;
  } catch {
    return STUB.test(body.replace(/\s/g, ''));
  }
  return STUB.test(tokens.join(''));
}

/** The function to fix, unless it is still to be written. */
export const originalOf = ({ body, source }: Header): string | undefined =>
  body === undefined || isStub(body) ? undefined : source;

/** The statements that the text starts with. Tests that follow them need not parse, as pairs do not. */
function leadingStatements(text: string): Program['body'] {
  let code = text;
  for (let cuts = 0; cuts < MAX_CUTS; cuts++) {
    try {
      return parseTyped(code).body;
    } catch (error) {
      const { pos = 0 } = error as { pos?: number };
      const starts = [...code.slice(0, pos + 1).matchAll(/\n[^\s)\]}]/g)];
      code = code.slice(0, starts.at(-1)?.index ?? 0);
    }
  }
  return [];
}

function onlyExports(node: AnyNode): boolean {
  if (node.type === 'ExportNamedDeclaration') return !node.declaration;
  if (node.type === 'ExportDefaultDeclaration') return node.declaration.type === 'Identifier';
  if (node.type !== 'ExpressionStatement' || node.expression.type !== 'AssignmentExpression') return false;
  return ['module', 'exports'].includes(pathOf(node.expression.left)[0] ?? '');
}

/** Splits the text below the function `name` into its helpers and its tests. `above` is all the code before that. */
export function splitBelow(text: string, above: string, name: string): { helpers: string; tests: string } {
  const below = leadingStatements(text);
  const { needed, spare } = partsOf([...(tryTyped(above)?.body ?? []), ...below], name);
  // A whole file may have been pasted, with other functions that use this one.
  const isOtherFunction = (node: AnyNode): boolean =>
    declaresFunctions(withoutExport(node)) &&
    !namesDeclaredBy(node).some((each) => RUNS_TESTS.test(each)) &&
    !/\b(?:assert|expect|console)\b/.test(text.slice(node.start, node.end));
  const isHelper = (node: AnyNode): boolean =>
    !onlyExports(node) &&
    (needed.has(node) || spare.has(node) || declaresType(node) || isOtherFunction(node));
  const isTest = (node: AnyNode): boolean => !isHelper(node) && !onlyExports(node);
  const moved = below.slice(0, below.findLastIndex((node) => !isTest(node)) + 1);
  return {
    helpers: keeping(text, moved, isHelper),
    tests: keeping(text, moved, isTest) + text.slice(moved.at(-1)?.end),
  };
}
