// Rewrites input and output pairs as assertions, each on the line where it stood.
import type { AnyNode, Expression, Token } from 'acorn';
import { InputError, quote } from '../../errors.ts';
import { findHeader } from './header.ts';
import type { CodeProblem } from './problem.ts';
import {
  applyEdits,
  calleeOf,
  depthChange,
  type Edit,
  lineOf,
  namesIn,
  newlinesIn,
  tokensOf,
  tryExpression,
  withoutAwait,
} from '../javascript-syntax.ts';
import { tryTyped, withoutTypes } from './typescript.ts';

/** Takes the actual value and the expected one. */
export const PAIR = '$test.pair';

export class BrokenTest extends InputError {
  constructor(
    source: string,
    line: number,
    readonly reason: string,
  ) {
    const text = source.split('\n')[line - 1] ?? '';
    super(`The test on line ${line}, ${quote(text.trim(), 80)}, is broken: ${reason}.`);
  }
}

interface Input {
  /** A whole call, its arguments, or a lone value, which may be a list of arguments. */
  kind: 'call' | 'arguments' | 'value';
  text: string;
  /** The length of a `value` that is a list. */
  length?: number;
}

interface Pair extends Input {
  start: number;
  end: number;
  line: number;
  output: string;
}

const INPUT_KEYS = ['input', 'args'];
const OUTPUT_KEYS = ['output', 'expected'];

const plainExpression = (text: string): string => withoutTypes(`(${text}\n)`).slice(1, -2).trim();

/** The tokens of each statement that starts a line, as far as brackets and operators tell. */
function logicalLines(source: string): Token[][] {
  const lines: Token[][] = [];
  let [depth, previous]: [number, Token?] = [0];
  // An operator of the same length, so that the arrow is one token.
  for (const token of tokensOf(source.replaceAll('→', '?'))) {
    // As in `Array<number>`, where it is no operator.
    const endsType = previous && /^\S>$/.test(source.slice(previous.start - 1, previous.end));
    const continued =
      !endsType && /^(?:[=?:.]|=>|[=!]=.*|&&|\|\||\+\/-|<\/>.*)$/.test(previous?.type.label ?? '');
    const newLine = lineOf(token) > (previous?.loc?.end.line ?? 0) && !continued;
    if (depth <= 0 && (newLine || previous?.type.label === ';')) lines.push([]);
    lines.at(-1)?.push(token);
    depth += depthChange(token);
    previous = token;
  }
  return lines;
}

const inputOf = (node: Expression, text: string): Input => ({
  kind: 'value',
  text,
  length: node.type === 'ArrayExpression' ? node.elements.length : undefined,
});

/** `x => x` and `[a] => a` are not pairs. */
const isData = (node: AnyNode): boolean =>
  node.type !== 'Identifier' || ['undefined', 'NaN', 'Infinity'].includes(node.name);

function readInput(text: string, arrow: string, name: string): Input | undefined {
  // A bullet, and not a minus.
  if (/^[-*] /.test(text) && text.startsWith(`${name}(`, 2)) return readInput(text.slice(2), arrow, name);
  const node = tryExpression(text);
  if (!node) return undefined;
  let head = withoutAwait(node);
  if (calleeOf(head) === name) return { kind: 'call', text };
  if (arrow === '=') return undefined;
  if (node.type === 'SequenceExpression' || text.startsWith('(')) {
    const values = node.type === 'SequenceExpression' ? node.expressions : [node];
    const bare = text.slice(node.start - 1, node.end - 1);
    return values.every(isData) ? { kind: 'arguments', text: bare } : undefined;
  }
  // `typeof f(1)` and `f(1) + 1` are what is tested, and not inputs to f.
  if (/^(?:Unary|Binary)/.test(node.type) && namesIn(node).has(name)) return { kind: 'call', text };
  while (head.type === 'CallExpression' || head.type === 'MemberExpression') {
    head = head.type === 'CallExpression' ? head.callee : head.object;
  }
  // Such as `f(1).length`, or a call of a misspelt name, which is then reported as undefined.
  if (head !== node && head.type === 'Identifier') return { kind: 'call', text };
  return isData(node) && node.type !== 'AssignmentExpression' ? inputOf(node, text) : undefined;
}

function readArrowPair(source: string, tokens: Token[], start: number, end: number, name: string): Pair[] {
  let depth = 0;
  for (const token of tokens) {
    depth += depthChange(token);
    const [arrow] = /^(?:=>|->|→|=(?!=))/.exec(source.slice(token.start, token.start + 2)) ?? [];
    if (depth !== 0 || !arrow) continue;
    const output = plainExpression(source.slice(token.start + arrow.length, end));
    const read = readInput(plainExpression(source.slice(start, token.start)), arrow, name);
    const value = tryExpression(output);
    return read && value && value.type !== 'SequenceExpression'
      ? [{ start, end, line: lineOf(token), ...read, output }]
      : [];
  }
  return [];
}

/** `{ input, output }`, alone or in a list. */
function readRecords(source: string, start: number, end: number, firstLine: number): Pair[] {
  const whole = /[[{]/.test(source.charAt(start)) ? tryExpression(source.slice(start, end)) : undefined;
  const records = whole?.type === 'ArrayExpression' ? whole.elements : [whole];
  const textOf = (node: AnyNode): string => source.slice(start + node.start - 1, start + node.end - 1);
  if (!records.some((record) => record?.type === 'ObjectExpression')) return [];

  return records.map((record): Pair => {
    const line = firstLine + (record ? lineOf(record) - 1 : 0);
    const properties = (record?.type === 'ObjectExpression' ? record.properties : []).flatMap((part) =>
      part.type === 'Property' ? [{ key: textOf(part.key).replace(/["']/g, ''), value: part.value }] : [],
    );
    const [input, output] = [INPUT_KEYS, OUTPUT_KEYS].map((keys) =>
      properties.find(({ key }) => keys.includes(key)),
    );
    if (!input || !output) throw new BrokenTest(source, line, 'a pair needs "input" or "args", and "output"');
    const value = inputOf(input.value, textOf(input.value));
    const listsArguments = input.key === 'args' && value.length !== undefined;
    const read: Input = listsArguments ? { kind: 'arguments', text: value.text.slice(1, -1) } : value;
    return { start, end, line, ...read, output: textOf(output.value) };
  });
}

/** The fewest and the most arguments that the signature takes. */
function arityOf(signature: string): [number, number] {
  const [statement] = tryTyped(`(${findHeader(signature)?.parameters ?? ''}) => {}`)?.body ?? [];
  const arrow = statement?.type === 'ExpressionStatement' ? statement.expression : undefined;
  if (arrow?.type !== 'ArrowFunctionExpression') return [0, Infinity];
  const { params } = arrow;
  const required = params.filter(
    (each) =>
      each.type !== 'AssignmentPattern' &&
      each.type !== 'RestElement' &&
      !('optional' in each && each.optional),
  );
  return [required.length, params.at(-1)?.type === 'RestElement' ? Infinity : params.length];
}

export function rewritePairs(source: string, { name, signature }: CodeProblem): string {
  const pairs = logicalLines(source).flatMap((line) => {
    const tokens = [',', ';'].includes(line.at(-1)?.type.label ?? '') ? line.slice(0, -1) : line;
    const [first, last] = [tokens[0], tokens.at(-1)];
    if (!first || !last) return [];
    const arrowed = readArrowPair(source, tokens, first.start, last.end, name);
    const found = arrowed.length > 0 ? arrowed : readRecords(source, first.start, last.end, lineOf(first));
    return found.map((pair) => ({ ...pair, end: line.at(-1)?.end ?? pair.end, firstLine: lineOf(first) }));
  });
  const [fewest, most] = arityOf(signature);
  const allSingletons = pairs.every(({ kind, length }) => kind !== 'value' || length === 1);

  function callOf({ kind, text, length, line }: Pair): string {
    if (kind === 'call') return text;
    if (kind === 'arguments' || (length === undefined && fewest <= 1)) return `${name}(${text})`;
    const [asOne, asMany] = [`${name}(${text})`, `${name}(${text.slice(1, -1)})`];
    const fitsAsOne = fewest <= 1 && most >= 1;
    // Beside inputs of other lengths, `[5]` is a list like them, and not a list of arguments.
    const fitsAsMany =
      length !== undefined && length >= fewest && length <= most && (most !== 1 || allSingletons);
    if (fitsAsOne !== fitsAsMany) return fitsAsOne ? asOne : asMany;
    const reason = fitsAsOne
      ? `its input could mean ${asOne} or ${asMany}, so write the call itself`
      : `its input does not fit the ${fewest} parameters of ${name}`;
    throw new BrokenTest(source, line, reason);
  }

  // The records of one list share a stretch of the source.
  const edits = new Map<number, Edit & { lines: number }>();
  for (const pair of pairs) {
    const edit = edits.get(pair.start) ?? { start: pair.start, end: pair.end, text: '', lines: 0 };
    const linesDown = pair.line - pair.firstLine - edit.lines;
    const call = callOf(pair).replace(/^await\s+/, '');
    const gap = '\n'.repeat(pair.kind === 'call' ? 0 : Math.max(0, linesDown));
    const added = `${gap};${PAIR}(await ${call}, ${pair.output});`;
    edits.set(pair.start, { ...edit, text: edit.text + added, lines: edit.lines + newlinesIn(added).length });
  }
  const padded = [...edits.values()].map((edit) => ({
    ...edit,
    text: edit.text + newlinesIn(source.slice(edit.start, edit.end)).slice(edit.lines),
  }));
  return applyEdits(source, padded);
}
