// Rewrites a JavaScript pattern for Python's `re`, so that it matches and captures the same.
import { type AST, RegExpParser, visitRegExpAST } from '@eslint-community/regexpp';
import type { Pattern } from '../anchors.ts';
import { LINE_BREAKS, pythonCharacter, spell } from './python-characters.ts';
import {
  ancestorsOf,
  isLookbehind,
  isOptional,
  isRepeat,
  mayBeEmpty,
  NoEquivalent,
  triesEmptyFirst,
  widthOf,
} from './shape.ts';

const PAIR = /^[\ud800-\udbff][\udc00-\udfff]$/;

export class PythonPattern {
  readonly root: AST.Pattern;
  /** In the order of their numbers. */
  readonly groups: AST.CapturingGroup[] = [];
  private readonly flags: string;
  private readonly isUnicode: boolean;

  /** Throws a `SyntaxError` if the pattern is not valid. */
  constructor({ source, flags }: Pattern) {
    const mode = { unicode: flags.includes('u'), unicodeSets: flags.includes('v') };
    this.root = new RegExpParser().parsePattern(source, undefined, undefined, mode);
    this.flags = flags;
    this.isUnicode = mode.unicode || mode.unicodeSets;
    visitRegExpAST(this.root, { onCapturingGroupEnter: (group) => this.groups.push(group) });
  }

  /** For a raw string, and `re.ASCII`. Throws `NoEquivalent`. */
  source(): string {
    return this.alternatives(this.root);
  }

  /** Throws `NoEquivalent` unless Python would fill the group as JavaScript does. */
  requireSame(group: AST.CapturingGroup): void {
    const around = ancestorsOf(group);
    const outermost = around.findLastIndex(isRepeat);
    // JavaScript empties a repeat's groups on every turn, drops a turn that takes nothing, and looks behind backwards.
    const differs =
      around
        .slice(0, outermost + 1)
        .some(
          (node, at) => (at < outermost && isOptional(node)) || (isRepeat(node) && mayBeEmpty(node.element)),
        ) ||
      (outermost >= 0 && around.some(isLookbehind));
    if (differs)
      throw new NoEquivalent(`the group ${group.raw} in its repeat, which Python would fill differently`);
  }

  /** Whether it counts characters that may be emoji, which are two to a pattern without the `u` flag. */
  countsCodeUnits(): boolean {
    let counts = false;
    const visit = (node: AST.CharacterSet | AST.CharacterClass): void => {
      const { parent } = node;
      const isRun = parent.type === 'Quantifier' && parent.min <= 1 && parent.max === Infinity;
      counts ||= parent.type !== 'CharacterClass' && !isRun && new RegExp(node.raw).test('\ud83d');
    };
    if (!this.isUnicode)
      visitRegExpAST(this.root, { onCharacterSetEnter: visit, onCharacterClassEnter: visit });
    return counts;
  }

  private alternatives({ alternatives }: { alternatives: AST.Alternative[] }): string {
    return alternatives.map((alternative) => this.sequence(alternative)).join('|');
  }

  private sequence({ elements }: AST.Alternative): string {
    const unitAt = (at: number): string => {
      const element = elements[at];
      return element?.type === 'Character' ? String.fromCodePoint(element.value) : '';
    };
    const parts = elements.map((element, at) => {
      if (unitAt(at).length !== 1) return this.element(element);
      if (PAIR.test(unitAt(at - 1) + unitAt(at))) return '';
      const pair = unitAt(at) + unitAt(at + 1);
      return PAIR.test(pair) ? spell(pair.codePointAt(0) ?? 0) : this.element(element);
    });
    return parts.join('');
  }

  private element(node: AST.Element): string {
    switch (node.type) {
      case 'Assertion':
        return this.assertion(node);
      case 'Backreference':
        return this.backreference(node);
      case 'Quantifier':
        // Python keeps a turn that takes nothing, where JavaScript tries the next way.
        if (node.max > node.min && triesEmptyFirst(node.element))
          throw new NoEquivalent(`${node.raw}, which repeats what may be empty`);
        return this.element(node.element) + node.raw.slice(node.element.raw.length);
      case 'Group':
        if (node.modifiers) throw new NoEquivalent(`the flags inside ${node.raw}`);
        return `(?:${this.alternatives(node)})`;
      case 'CapturingGroup':
        if (
          node.name &&
          (node.name.includes('$') || this.groups.find(({ name }) => name === node.name) !== node)
        )
          throw new NoEquivalent(`the group name ${node.name}, which is repeated or holds a $`);
        return `(${node.name ? `?P<${node.name}>` : ''}${this.alternatives(node)})`;
      case 'ExpressionCharacterClass':
        throw new NoEquivalent(node.raw);
      default:
        return pythonCharacter(node, this.flags);
    }
  }

  private assertion(node: AST.Assertion): string {
    const isMultiline = this.flags.includes('m');
    switch (node.kind) {
      case 'start':
        return isMultiline ? `(?<![^${LINE_BREAKS}])` : '^';
      case 'end':
        // Python's `$` also matches before a last line break.
        return isMultiline ? `(?![^${LINE_BREAKS}])` : '\\Z';
      case 'word':
        if (this.isUnicode && this.flags.includes('i'))
          throw new NoEquivalent(`${node.raw} under the flags i and u`);
        // Python's `\B` fails on an empty string.
        return node.negate ? '(?!\\b)' : '\\b';
      case 'lookahead':
        return `(?${node.negate ? '!' : '='}${this.alternatives(node)})`;
      case 'lookbehind':
        return this.lookbehind(node);
    }
  }

  /** Each of Python's has one length, so every alternative gets its own. */
  private lookbehind({ alternatives, negate, raw }: AST.LookbehindAssertion): string {
    const parts = alternatives.map((alternative) => {
      const [least, most] = widthOf(alternative);
      if (least !== most) throw new NoEquivalent(`${raw}, a lookbehind of varying length`);
      return `(?<${negate ? '!' : '='}${this.sequence(alternative)})`;
    });
    return negate || parts.length === 1 ? parts.join('') : `(?:${parts.join('|')})`;
  }

  private backreference(node: AST.Backreference): string {
    const group = node.resolved;
    if (Array.isArray(group) || group.end > node.start || ancestorsOf(node).some(isLookbehind))
      throw new NoEquivalent(`${node.raw} where it stands`);
    this.requireSame(group);
    const number = this.groups.indexOf(group) + 1;
    const reference = group.name ? `(?P=${group.name})` : `\\${number}`;
    // The brackets also keep a digit that follows out of the number.
    const folded = `(?${this.flags.includes('i') ? 'u' : ''}:${reference})`;
    // In JavaScript, a reference to a group that took no part matches nothing, and in Python it fails.
    return ancestorsOf(group).some(isOptional) ? `(?(${number})${folded})` : folded;
  }
}
