// A small model that is shown a typed signature often leaves the types out, so they are put back.
import type { AnyNode, Function as FunctionNode, Node, Pattern } from 'acorn';
import { applyEdits, type Edit, isFunction, namesDeclaredBy } from '../javascript-syntax.ts';
import type { CodeProblem } from './problem.ts';
import { hasTypes, tryTyped, withoutExport, withoutTypes } from './typescript.ts';

type Annotated = Pattern & { typeAnnotation?: Node; optional?: boolean };

interface Declared {
  node: FunctionNode & { typeParameters?: Node; returnType?: Node };
  /** The variable that holds it, if one does. */
  variable?: Annotated;
}

function functionIn(source: string, name: string): Declared | undefined {
  const statements = tryTyped(source)?.body.map(withoutExport) ?? [];
  const found = statements.findLast((node: AnyNode) => namesDeclaredBy(node).includes(name));
  if (found?.type === 'FunctionDeclaration') return { node: found };
  if (found?.type !== 'VariableDeclaration') return undefined;
  const { id, init } =
    found.declarations.find((each) => each.id.type === 'Identifier' && each.id.name === name) ?? {};
  return init && isFunction(init) ? { node: init as FunctionNode, variable: id } : undefined;
}

const withoutDefault = (parameter: Pattern): Annotated =>
  parameter.type === 'AssignmentPattern' ? parameter.left : parameter;

const inserting = (at: number, text: string): Edit => ({ start: at, end: at, text });

/** Adds each type of the signature that the answer lacks. Nothing else changes, so it runs as it did. */
function withTypesOf(signature: string, answer: string, name: string): string {
  const [given, own] = [functionIn(`${signature}}`, name), functionIn(answer, name)];
  if (!given || own?.node.params.length !== given.node.params.length) return answer;
  const { id, start, params, typeParameters, returnType } = own.node;
  const lacking = (present?: Node, wanted?: Node): string =>
    wanted && !present ? signature.slice(wanted.start, wanted.end) : '';

  const annotations = params.flatMap((parameter, at) => {
    const [bare, model] = [withoutDefault(parameter), withoutDefault(given.node.params[at] as Pattern)];
    const type = lacking(bare.typeAnnotation, model.typeAnnotation);
    if (!type || (bare.type === 'RestElement') !== (model.type === 'RestElement')) return [];
    return inserting(bare.end, `${model.optional && bare === parameter ? '?' : ''}${type}`);
  });
  const [first, last] = [params[0], params.at(-1)];
  // As in `x => x + 1`.
  const isBare = first !== undefined && !answer.slice(start, first.start).includes('(');
  const open = isBare ? first.start : answer.indexOf('(', id?.end ?? start);
  const close = isBare ? first.end : answer.indexOf(')', last?.end ?? open) + 1;
  const variableType = lacking(own.variable?.typeAnnotation, given.variable?.typeAnnotation);
  return applyEdits(answer, [
    ...(own.variable ? [inserting(own.variable.end, variableType)] : []),
    inserting(open, lacking(typeParameters, given.node.typeParameters) + (isBare ? '(' : '')),
    ...annotations,
    inserting(close, (isBare ? ')' : '') + lacking(returnType, given.node.returnType)),
  ]);
}

/** The answer in the problem's language. */
export function typedAsAsked(
  answer: string,
  { signature, helpers, original = '', name }: CodeProblem,
): string {
  if (hasTypes(`${signature}}`)) return withTypesOf(signature, answer, name);
  return hasTypes(helpers) || hasTypes(original) ? answer : withoutTypes(answer);
}
