// Code may be TypeScript. It is shown with its types, and runs without them.
import { tsPlugin } from '@sveltejs/acorn-typescript';
import { type AnyNode, type Options, Parser, type Program } from 'acorn';
import { transform } from 'sucrase';
import { PARSER_OPTIONS, parseProgram, tryParse } from '../javascript-syntax.ts';

/** Both libraries read some brackets twice, which takes exponential time where those nest. */
const MAX_TOKENS_A_CHARACTER = 10;
/** As JavaScript, `new Set<string>(words)` would be two comparisons. */
const CALL_WITH_TYPES = /[\w$]<[\w$ ,|<>[\]]{1,80}>\(/;

/** Acorn's types leave out the members that plugins override. */
const Unbounded = Parser.extend(tsPlugin()) as unknown as new (
  options: Options,
  input: string,
) => Parser & { nextToken(): void };

class TypedParser extends Unbounded {
  private tokens = 0;

  override nextToken(): void {
    if (this.tokens++ > MAX_TOKENS_A_CHARACTER * this.input.length)
      throw new RangeError('The types nest too deeply.');
    super.nextToken();
  }
}

const reachOf = (error: unknown): number => (error as { pos?: number }).pos ?? -1;

/** Parses JavaScript or TypeScript. Otherwise it throws the error of the one that got further. */
export function parseTyped(source: string): Program {
  try {
    return parseProgram(source);
  } catch (plainError) {
    try {
      return new TypedParser(PARSER_OPTIONS, source).parse();
    } catch (typedError) {
      throw reachOf(typedError) > reachOf(plainError) ? typedError : plainError;
    }
  }
}

export function tryTyped(source: string): Program | undefined {
  try {
    return parseTyped(source);
  } catch {
    return undefined;
  }
}

/** The code as JavaScript, line for line. Throws the parser's error if it is neither language. */
export function toJavaScript(source: string): string {
  if (!CALL_WITH_TYPES.test(source) && tryParse(source)) return source;
  // Sucrase passes over some mistakes, and words the rest less well.
  parseTyped(source);
  return transform(source, { transforms: ['typescript'], disableESTransforms: true }).code;
}

/** Code that does not parse stays as it is. */
export function withoutTypes(source: string): string {
  try {
    return toJavaScript(source);
  } catch {
    return source;
  }
}

export const hasTypes = (source: string): boolean => withoutTypes(source) !== source;

export const withoutExport = (node: AnyNode): AnyNode =>
  (node.type === 'ExportNamedDeclaration' || node.type === 'ExportDefaultDeclaration') && node.declaration
    ? node.declaration
    : node;

/** Whether an import, or one of its names, is marked `type`. */
export const importsType = (node: AnyNode): boolean => 'importKind' in node && node.importKind === 'type';

/** Whether only TypeScript has such a statement: a type, an interface, an enum or an overload. */
export const declaresType = (node: AnyNode): boolean =>
  withoutExport(node).type.startsWith('TS') || importsType(node);

export const typeNameOf = (node: AnyNode): string | undefined =>
  declaresType(node) ? (withoutExport(node) as { id?: { name?: string } }).id?.name : undefined;
