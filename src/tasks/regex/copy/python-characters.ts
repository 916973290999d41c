// One character of a JavaScript pattern, for a Python pattern that is compiled with `re.ASCII`.
import type { AST } from '@eslint-community/regexpp';
import { NoEquivalent } from './shape.ts';

/** Stands for the name of the constant that lists JavaScript's spaces. No other text of a pattern holds it. */
export const SPACE = '\0';
export const SPACES = String.raw`\s\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff`;
export const LINE_BREAKS = String.raw`\n\r\u2028\u2029`;

const ANYTHING = String.raw`[\s\S]`;
const CONTROLS: Record<string, string> = { '\n': 'n', '\r': 'r', '\t': 't' };
const SURROGATES = { first: 0xd800, last: 0xdfff };
const LAST_CODE_POINT = 0x10ffff;
/** No later character has a case, or is a space. */
const LAST_CASED = 0x1e943;

export type OneCharacter = AST.Character | AST.CharacterSet | AST.CharacterClass;

let spacesAndCased: string[] | undefined;
/** The only characters on which the two engines' sets differ. */
const contested = (): string[] =>
  (spacesAndCased ??= Array.from({ length: LAST_CASED + 1 }, (_, code) => String.fromCodePoint(code)).filter(
    (one) => /[\s\p{Cased}]/u.test(one),
  ));

const isSurrogate = (code: number): boolean => code >= SURROGATES.first && code <= SURROGATES.last;

/** As it is written in a raw string between double quotes. */
export function spell(code: number, special = /[$()*+.?[\\\]^{|}"]/): string {
  const character = String.fromCodePoint(code);
  if (isSurrogate(code))
    throw new NoEquivalent('half of an emoji, or of another character of two code units');
  if (special.test(character) || character in CONTROLS) return `\\${CONTROLS[character] ?? character}`;
  if (/[ -~\p{L}\p{N}\p{P}\p{S}]/u.test(character)) return character;
  const [letter, digits] = code < 0x100 ? ['x', 2] : code < 0x10000 ? ['u', 4] : ['U', 8];
  return `\\${letter}${code.toString(16).padStart(digits, '0')}`;
}

/** Python warns of `&&`, `~~` and `||` in a class. */
const inClass = (code: number): string => spell(code, /[[\\\]^\-&~|"]/);
const listed = (characters: string[]): string =>
  characters.map((one) => inClass(one.codePointAt(0) ?? 0)).join('');

function member(element: AST.CharacterClassElement | AST.CharacterSet, flags: string): string {
  if (element.type === 'Character') return inClass(element.value);
  if (element.type === 'CharacterClassRange') {
    const [min, max] = [element.min.value, element.max.value];
    const takesPairs = !/[uv]/.test(flags) && min < SURROGATES.first && max > SURROGATES.last;
    return `${inClass(min)}-${inClass(max)}${takesPairs ? `${inClass(0x10000)}-${inClass(LAST_CODE_POINT)}` : ''}`;
  }
  if (element.type !== 'CharacterSet' || element.kind === 'property') throw new NoEquivalent(element.raw);
  return element.kind === 'space' ? SPACE : element.raw;
}

/** Testing one character against one class takes no time, so this needs no sandbox. */
function matcher(source: string, flags: string): (character: string) => boolean {
  const pattern = new RegExp(`^${source}$`, flags.replace('m', ''));
  return (character) => pattern.test(character);
}

/** The letters that the `i` flag adds to a class, and that Python's folding of ASCII would not. */
function otherCases(source: string, flags: string): string {
  if (!flags.includes('i')) return '';
  const [folded, exact] = [matcher(source, flags), matcher(source, flags.replace('i', ''))];
  const spellings = (one: string): string[] =>
    one < '\x80' ? [one.toLowerCase(), one.toUpperCase()] : [one];
  return listed(contested().filter((one) => folded(one) && !spellings(one).some(exact)));
}

const isNonSpace = (element: AST.Node): boolean =>
  element.type === 'CharacterSet' && element.kind === 'space' && element.negate;

/** A class with `\S` is told by the spaces that it takes or leaves. */
function bySpaces({ raw, negate }: AST.CharacterClass, flags: string): string {
  const takes = matcher(raw, flags);
  const spaces = listed(contested().filter((one) => /\s/.test(one) && takes(one) === negate));
  if (spaces === '') return negate ? '(?!)' : ANYTHING;
  return `[${negate ? '' : '^'}${spaces}]`;
}

function fromClass(node: AST.CharacterClass, flags: string): string {
  const elements: AST.CharacterClassElement[] = node.elements;
  const members = elements.map((element) => member(element, flags)).join('');
  if (elements.some(isNonSpace)) return bySpaces(node, flags);
  if (members === '') return node.negate ? ANYTHING : '(?!)';
  // A `^` that follows the class's own is a member.
  const positive = node.negate ? `[${node.raw.slice(2).replace(/^\^/, '\\^')}` : node.raw;
  return `[${node.negate ? '^' : ''}${members}${otherCases(positive, flags)}]`;
}

export function pythonCharacter(node: OneCharacter, flags: string): string {
  if (node.type === 'CharacterClass') return fromClass(node, flags);
  if (node.type === 'Character') {
    const hex = node.value.toString(16);
    const isAscii = node.value < 0x80 && !/[uv]/.test(flags);
    const escape = /[uv]/.test(flags) ? `\\u{${hex}}` : `\\u${hex.padStart(4, '0')}`;
    const others = isAscii ? '' : otherCases(escape, flags);
    return others === '' ? spell(node.value) : `[${inClass(node.value)}${others}]`;
  }
  if (node.kind === 'any') return flags.includes('s') ? '.' : `[^${LINE_BREAKS}]`;
  const own = member(node, flags);
  const others = node.kind === 'word' ? otherCases('\\w', flags) : '';
  if (node.kind !== 'space' && others === '') return own;
  return `[${node.negate ? '^' : ''}${node.kind === 'space' ? own : `\\w${others}`}]`;
}
