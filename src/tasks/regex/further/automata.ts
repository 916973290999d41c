// Strings on which two patterns differ. They are only suggestions, which the sandbox then tries, so what an
// automaton cannot express, such as a lookbehind, may be left out.
import { type Concatenation, DFA, type Element, JS, NFA, type NoParent, visitAst, Words } from 'refa';
import { splitPattern } from '../reply.ts';

const UNICODE = { maxCharacter: 0x10ffff };
/** A short pattern can have a huge automaton, and this work is done outside the sandbox. */
const MAX_NODES = 3000;
const MAX_SOURCE = 500;

/** What the alternatives match when `rest` follows them. */
function followedBy(alternatives: NoParent<Concatenation>[], rest: NFA, nodes: NFA.LimitedNodeFactory): NFA {
  const all = NFA.empty(UNICODE, nodes);
  for (const { elements } of alternatives)
    all.union(
      elements.reduceRight((after, element) => before(element, after, nodes), rest),
      nodes,
    );
  return all;
}

function holdsAssertion(element: NoParent<Element>): boolean {
  let found = false;
  visitAst(element, { onAssertionEnter: () => void (found = true) });
  return found;
}

function before(element: NoParent<Element>, rest: NFA, nodes: NFA.LimitedNodeFactory): NFA {
  if (element.type === 'Alternation' && holdsAssertion(element))
    return followedBy(element.alternatives, rest, nodes);
  if (element.type !== 'Assertion') {
    const own = NFA.fromRegex(element, UNICODE, { assertions: 'disable', unknowns: 'disable' }, nodes);
    own.append(rest, nodes);
    return own;
  }
  if (element.kind === 'behind') return rest;
  const holds = deterministic(followedBy(element.alternatives, NFA.all(UNICODE), nodes));
  if (element.negate) holds.complement();
  return NFA.fromIntersection(rest, holds, nodes);
}

function deterministic(nfa: NFA): DFA {
  const dfa = DFA.fromFA(nfa, new DFA.LimitedNodeFactory(MAX_NODES));
  dfa.minimize();
  return dfa;
}

/** The whole strings that a pattern matches. Nothing if it is not valid, or too large. */
export function automatonOf(pattern: string): DFA | undefined {
  if (pattern.length > MAX_SOURCE) return undefined;
  try {
    const { expression } = JS.Parser.fromLiteral(splitPattern(pattern)).parse({ backreferences: 'unknown' });
    visitAst(expression, {
      onCharacterClassEnter: (node) => void (node.characters = node.characters.resize(UNICODE.maxCharacter)),
    });
    const nodes = new NFA.LimitedNodeFactory(10 * MAX_NODES);
    return deterministic(followedBy(expression.alternatives, NFA.emptyWord(UNICODE), nodes));
  } catch {
    return undefined;
  }
}

/** The string that the automaton accepts and that the fewest edits make of `example`. */
function nearest({ initial, finals }: DFA, example: string): string | undefined {
  const word = Words.fromStringToUnicode(example);
  const seen = new Map<DFA.Node, Set<number>>();
  const add = (text: string, character = 0): string => text + String.fromCodePoint(character);
  for (let layer = [{ node: initial, at: 0, text: '' }]; layer.length > 0;) {
    const edited: typeof layer = [];
    // The iterator also reaches the moves that cost nothing, which join the layer on the way.
    for (const { node, at, text } of layer) {
      if (at > word.length || seen.get(node)?.has(at)) continue;
      seen.set(node, (seen.get(node) ?? new Set<number>()).add(at));
      if (at === word.length && finals.has(node)) return text;
      const kept = node.out.get(word[at] ?? -1);
      if (kept) layer.push({ node: kept, at: at + 1, text: add(text, word[at]) });
      edited.push({ node, at: at + 1, text });
      for (const [to, characters] of node.out.invert(UNICODE.maxCharacter)) {
        const longer = add(text, Words.pickMostReadableCharacter(characters));
        edited.push({ node: to, at: at + 1, text: longer }, { node: to, at, text: longer });
      }
    }
    layer = edited;
  }
  return undefined;
}

/** For each example, the nearest string that `one` matches and `other` does not. */
export function matchedOnlyBy(one: DFA, other: DFA, examples: readonly string[]): string[] {
  try {
    const rest = other.copy();
    rest.complement();
    const only = DFA.fromIntersection(one, rest, new DFA.LimitedNodeFactory(MAX_NODES));
    return examples.flatMap((example) => nearest(only, example) ?? []);
  } catch {
    return [];
  }
}
