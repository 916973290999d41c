// An answer as it is shown and copied: the function, with all that it needs to run and nothing else that runs.
import type { AnyNode } from 'acorn';
import {
  applyEdits,
  namesDeclaredBy,
  parseProgram,
  pathOf,
  tryParse,
  withoutStatements,
} from '../javascript-syntax.ts';
import { asScript, keeping, partsOf, prepareAnswer, type PreparedAnswer } from './answer.ts';
import { withExports } from './exports.ts';
import { freeNamesIn } from './free-names.ts';
import { plainHelpers, withoutModuleSyntax } from './imports.ts';
import type { CodeProblem } from './problem.ts';
import { declaresType, parseTyped, toJavaScript, typeNameOf } from './typescript.ts';

/** A plain `assert(…)` gets a definition that also runs in a browser. */
const PLAIN_ASSERT = `function assert(value, message = 'Assertion failed') {
  if (!value) throw new Error(message);
}`;
const NODE_ASSERT = "const assert = require('node:assert');";

/** For a function that is only exported, as in `module.exports = (a, b) => …`. */
function withName(source: string, name: string): string {
  const { body } = parseTyped(source);
  if (body.flatMap(namesDeclaredBy).includes(name)) return source;
  const targets = ['module.exports', `module.exports.${name}`, `exports.${name}`];
  for (const node of body.toReversed()) {
    if (node.type !== 'ExpressionStatement' || node.expression.type !== 'AssignmentExpression') continue;
    const { left, right } = node.expression;
    if (targets.includes(pathOf(left).join('.')) && right.type !== 'ObjectExpression')
      return applyEdits(source, [{ start: left.start, end: left.end, text: `const ${name}` }]);
  }
  return source;
}

function withAssert(code: string): string {
  const program = parseTyped(code);
  if (!freeNamesIn(program).has('assert') || program.body.flatMap(namesDeclaredBy).includes('assert'))
    return code;
  return `${/\bassert\./.test(code) ? NODE_ASSERT : PLAIN_ASSERT}\n\n${code}`;
}

function assemble(answer: string, { name, helpers }: CodeProblem): string {
  const source = withName(asScript(answer), name);
  const own = parseTyped(source).body;
  const declared = new Set(own.flatMap(namesDeclaredBy));
  const written = new Set(own.map(({ start, end }) => source.slice(start, end)));
  const ownTypes = new Set(own.flatMap((node) => typeNameOf(node) ?? []));
  const givenSource = withoutModuleSyntax(helpers);
  const given = parseTyped(givenSource).body;
  const lacking = given.filter(
    (node) =>
      !written.has(givenSource.slice(node.start, node.end)) &&
      !ownTypes.has(typeNameOf(node) ?? '') &&
      !namesDeclaredBy(node).some((each) => declared.has(each)),
  );
  const { needed, spare } = partsOf([...lacking, ...own], name);
  const code = keeping(source, own, (node) => needed.has(node) || spare.has(node) || declaresType(node));
  if (code === '') return answer;
  const types = new Set<AnyNode>(lacking.filter(declaresType));
  const borrowed = keeping(givenSource, given, (node) => needed.has(node) || types.has(node));
  const parted = /^[([`+-]/.test(code) ? `;${code}` : code;
  return withAssert(borrowed === '' ? code : `${borrowed}\n\n${parted}`);
}

/** Code that does not parse stays as it is, for the check to say why. */
export function standalone(answer: string, problem: CodeProblem): string {
  try {
    return withExports(assemble(answer, problem), problem);
  } catch (error) {
    // The second is for code that nests too deeply to walk.
    if (error instanceof SyntaxError || error instanceof RangeError) return answer;
    throw error;
  }
}

/**
 * The tests must share the helpers' classes and variables with the answer, so it is run without its copies of
 * them. Where it has rewritten a helper, the copies may use that, and so they stay.
 */
function withoutCopiedHelpers(answer: string, { helpers }: CodeProblem): string {
  if (helpers === '') return answer;
  const { code, names } = plainHelpers(helpers);
  const given = new Set(parseProgram(code).body.map(({ start, end }) => code.slice(start, end)));
  const isCopy = ({ start, end }: AnyNode): boolean => given.has(answer.slice(start, end));
  const body = tryParse(answer)?.body ?? [];
  const own = new Set(body.filter((node) => !isCopy(node)).flatMap(namesDeclaredBy));
  return names.some((each) => own.has(each)) ? answer : withoutStatements(answer, body.filter(isCopy));
}

/** An answer as the sandbox runs it. Throws the parser's error if it does not parse. */
export const runnable = (answer: string, problem: CodeProblem): PreparedAnswer =>
  prepareAnswer(
    withoutCopiedHelpers(asScript(toJavaScript(answer.replace(/^#!/, '//'))), problem),
    problem.name,
  );
