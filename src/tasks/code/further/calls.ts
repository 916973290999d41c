// Calls of the function whose arguments are written out, as values that can be changed and spelt again.
import type { AnyNode } from 'acorn';
import { simple } from 'acorn-walk';
import { calleeOf, isFunction, tryExpression, tryParse } from '../../javascript-syntax.ts';
import { literal } from '../guest/literal.ts';

/** An argument that is kept as it was written, such as a callback or `new Date(0)`. */
export class Verbatim {
  constructor(readonly source: string) {}
}

export type Call = unknown[];

const CONSTANTS: Record<string, unknown> = { undefined, NaN, Infinity };

/** Throws where the value depends on anything outside it. */
function valueOf(node: AnyNode | null, source: string): unknown {
  if (node?.type === 'Literal' && !('regex' in node)) return node.value;
  if (node?.type === 'Identifier' && Object.hasOwn(CONSTANTS, node.name)) return CONSTANTS[node.name];
  if (node?.type === 'TemplateLiteral' && node.expressions.length === 0) return node.quasis[0]?.value.cooked;
  if (node?.type === 'UnaryExpression' && node.operator === '-')
    return -(valueOf(node.argument, source) as number);
  if (node?.type === 'ArrayExpression') return node.elements.map((item) => valueOf(item, source));
  if (node?.type === 'ObjectExpression')
    return Object.fromEntries(node.properties.map((property) => entryOf(property, source)));
  if (node && (isFunction(node) || node.type === 'NewExpression' || node.type === 'Literal')) {
    // A test is one line, and joining lines can change what they mean.
    const text = source.slice(node.start, node.end);
    if (!text.includes('\n')) return new Verbatim(text);
  }
  throw new TypeError('This is no literal.');
}

function entryOf(node: AnyNode, source: string): [string, unknown] {
  if (node.type !== 'Property' || node.computed) throw new TypeError('This is no literal.');
  const key = node.key.type === 'Identifier' ? node.key.name : String(valueOf(node.key, source));
  return [key, valueOf(node.value, source)];
}

function callAt(node: AnyNode | undefined, name: string, source: string): Call[] {
  if (node?.type !== 'CallExpression' || calleeOf(node) !== name) return [];
  try {
    const call = node.arguments.map((argument) => valueOf(argument, source));
    // It throws for one that nests too deeply.
    spell(name, call);
    return [call];
  } catch {
    return [];
  }
}

export function callsInCode(code: string, name: string): Call[] {
  const calls: Call[] = [];
  const program = tryParse(code);
  if (program) simple(program, { CallExpression: (node) => void calls.push(...callAt(node, name, code)) });
  return calls;
}

const MAX_LINE = 300;

/** The first call in each line, whatever stands around it. */
export function callsInProse(text: string, name: string): Call[] {
  return text.split('\n').flatMap((line) => {
    const start = line.indexOf(`${name}(`);
    const rest = start < 0 ? '' : line.slice(start, start + MAX_LINE);
    for (const { index } of rest.matchAll(/\)/g)) {
      const source = rest.slice(0, index + 1);
      const node = tryExpression(source);
      if (node) return callAt(node, name, `(${source}`);
    }
    return [];
  });
}

export function spell(name: string, call: Call): string {
  const verbatim = (value: unknown): string | undefined =>
    value instanceof Verbatim ? value.source : undefined;
  return `${name}(${call.map((argument) => literal(argument, verbatim)).join(', ')})`;
}
