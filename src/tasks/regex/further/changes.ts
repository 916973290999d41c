// The patterns that one small change makes of a pattern: another count or class, or a lookahead more or less.
import { type AST, RegExpParser, RegExpSyntaxError, visitRegExpAST } from '@eslint-community/regexpp';
import type { Pattern } from '../anchors.ts';
import { classesWith, escapeLiteral } from '../guide/classes.ts';
import type { Count, Mentions } from '../guide/mentions.ts';
import { quantifier } from '../guide/pieces.ts';

type Atom = AST.Character | AST.CharacterClass | AST.CharacterSet | AST.CapturingGroup | AST.Group;

export interface Nodes {
  /** Those outside any lookaround. */
  atoms: Atom[];
  lookarounds: AST.Assertion[];
}

/** Throws if the pattern is not valid. */
export function nodesOf({ source, flags }: Pattern): Nodes {
  const nodes: Nodes = { atoms: [], lookarounds: [] };
  const isInside = ({ start }: AST.Node): boolean => start < (nodes.lookarounds.at(-1)?.end ?? 0);
  const onAtom = (atom: Atom): void => {
    if (['Alternative', 'Quantifier'].includes(atom.parent.type) && !isInside(atom)) nodes.atoms.push(atom);
  };
  const modes = { unicode: flags.includes('u'), unicodeSets: flags.includes('v') };
  visitRegExpAST(new RegExpParser().parsePattern(source, 0, source.length, modes), {
    onAssertionEnter(node) {
      if (node.kind.startsWith('look') && !isInside(node)) nodes.lookarounds.push(node);
    },
    onCharacterEnter: onAtom,
    onCharacterClassEnter: onAtom,
    onCharacterSetEnter: onAtom,
    onCapturingGroupEnter: onAtom,
    onGroupEnter: onAtom,
  });
  return nodes;
}

export function isValid(pattern: Pattern): boolean {
  try {
    nodesOf(pattern);
    return true;
  } catch (error) {
    if (error instanceof RegExpSyntaxError) return false;
    throw error;
  }
}

const withCount = (atom: Atom): Atom | AST.Quantifier =>
  atom.parent.type === 'Quantifier' ? atom.parent : atom;

function recounted(atom: Atom, mentioned: readonly Count[]): string[] {
  const { min, max } = atom.parent.type === 'Quantifier' ? atom.parent : { min: 1, max: 1 };
  const usual = [
    { min: 1, max: 1 },
    { min: 1, max: Infinity },
    { min: 0, max },
    { min, max: Infinity },
  ];
  return [...mentioned, ...usual].flatMap((count) => {
    const run = atom.raw + quantifier(count);
    return min === 0 && count.min > 1 ? [run, `(${run})?`] : [run];
  });
}

/** What may stand in place of an atom and its count. */
function standIns(atom: Atom, { counts, literals }: Mentions): string[] {
  const count = withCount(atom).raw.slice(atom.raw.length);
  if (atom.type === 'Character' && count === '' && !literals.includes(atom.raw)) return [];
  const recounts = [...recounted(atom, counts), ''];
  if (atom.type !== 'CharacterClass' && atom.type !== 'CharacterSet') return recounts;
  const characters = literals.filter(({ length }) => length === 1);
  const others = [...classesWith(characters), ...(count === '' ? literals : characters).map(escapeLiteral)];
  return [...recounts, ...others.map((other) => other + count)];
}

/** `conditions` are the lookaheads that may be added. */
export function changesOf(pattern: Pattern, mentions: Mentions, conditions: readonly string[]): string[] {
  const { source } = pattern;
  const { atoms, lookarounds } = nodesOf(pattern);
  const replacing = ({ start, end, raw }: AST.Node, text: string): string[] => [
    source.slice(0, start) + text + source.slice(end),
    // The items of a list are written alike, and so share a mistake.
    ...(raw.startsWith('[') ? [source.replaceAll(raw, () => text)] : []),
  ];
  const added = source.startsWith('^') ? conditions.filter((condition) => !source.includes(condition)) : [];
  const changed = new Set([
    ...atoms.flatMap((atom) => standIns(atom, mentions).flatMap((text) => replacing(withCount(atom), text))),
    ...lookarounds.flatMap((lookaround) => replacing(lookaround, '')),
    ...added.map((condition) => `^${condition}${source.slice(1)}`),
  ]);
  changed.delete(source);
  return [...changed];
}
