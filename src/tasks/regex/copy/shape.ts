// What can be told about a part of a pattern from its syntax alone.
import type { AST } from '@eslint-community/regexpp';

type Part = AST.Element | AST.Alternative | AST.Pattern;

/** Python's `re` cannot do what a pattern does. The message names the part that stands in the way. */
export class NoEquivalent extends Error {}

/** The fewest and the most characters that it can take. */
export function widthOf(part: Part): [least: number, most: number] {
  switch (part.type) {
    case 'Assertion':
      return [0, 0];
    case 'Backreference':
      return [0, Infinity];
    case 'Quantifier': {
      const [least, most] = widthOf(part.element);
      return [least * part.min, most === 0 || part.max === 0 ? 0 : most * part.max];
    }
    case 'Alternative':
      return part.elements.map(widthOf).reduce(([a, b], [least, most]) => [a + least, b + most], [0, 0]);
    case 'Pattern':
    case 'Group':
    case 'CapturingGroup': {
      const widths = part.alternatives.map(widthOf);
      return [Math.min(...widths.map(([least]) => least)), Math.max(...widths.map(([, most]) => most))];
    }
    default:
      return [1, 1];
  }
}

export const mayBeEmpty = (part: Part): boolean => widthOf(part)[0] === 0;

/** Whether it may match nothing first, and something only when it is made to try again. */
export function triesEmptyFirst(part: Part): boolean {
  if (!mayBeEmpty(part) || part.type === 'Assertion' || part.type === 'Backreference') return false;
  if (part.type === 'Quantifier')
    return (!part.greedy && part.max > part.min) || triesEmptyFirst(part.element);
  if (part.type === 'Alternative') return part.elements.some(triesEmptyFirst);
  if (!('alternatives' in part)) return false;
  const later = part.alternatives.slice(part.alternatives.findIndex(mayBeEmpty) + 1);
  return later.some((alternative) => widthOf(alternative)[1] > 0) || part.alternatives.some(triesEmptyFirst);
}

/** From the nearest outwards. */
export function ancestorsOf(node: AST.Node): AST.Node[] {
  const ancestors: AST.Node[] = [];
  for (let { parent } = node; parent; parent = parent.parent) ancestors.push(parent);
  return ancestors;
}

/** Whether a match can get past it without going through all that it holds. */
export const isOptional = (node: AST.Node): boolean =>
  (node.type === 'Quantifier' && node.min === 0) ||
  ('alternatives' in node && (node.alternatives.length > 1 || ('negate' in node && node.negate)));

export const isRepeat = (node: AST.Node): node is AST.Quantifier =>
  node.type === 'Quantifier' && node.max > 1;

export const isLookbehind = (node: AST.Node): boolean =>
  node.type === 'Assertion' && node.kind === 'lookbehind';
