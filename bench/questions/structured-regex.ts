// Translates StructuredRegex's notation, such as `and(repeat(<num>,3),not(contain(<0>)))`, into an automaton.
import { DFA, JS, NFA, Words } from 'refa';

const UNICODE = { maxCharacter: 0x10ffff };
const CLASSES: Record<string, string> = {
  any: '[^]',
  let: '[A-Za-z]',
  cap: '[A-Z]',
  low: '[a-z]',
  num: '[0-9]',
  spec: '[-,;.+:!@#_$%&*=^]',
};
/** A terminal may itself be a comma. */
const TOKEN = /<[^][^>]*>|\w+|[(),]/g;

const fromSource = (source: string): NFA =>
  NFA.fromRegex(JS.Parser.fromLiteral({ source, flags: 'u' }).parse().expression, UNICODE);
const fromText = (text: string): NFA => NFA.fromWords([Words.fromStringToUnicode(text)], UNICODE);

function concat(...parts: NFA[]): NFA {
  const whole = NFA.emptyWord(UNICODE);
  for (const part of parts) whole.append(part);
  return whole;
}

function repeat(part: NFA, min: number, max: number): NFA {
  part.quantify(min, max);
  return part;
}

function not(part: NFA): NFA {
  const dfa = DFA.fromFA(part);
  dfa.complement();
  return NFA.fromFA(dfa);
}

function or(one: NFA, other: NFA): NFA {
  one.union(other);
  return one;
}

const OPERATORS: Record<string, (...operands: never[]) => NFA> = {
  concat,
  not,
  or,
  and: (one: NFA, other: NFA) => NFA.fromIntersection(one, other),
  notcc: (part: NFA) => NFA.fromIntersection(fromSource('[^]'), not(part)),
  const: (part: NFA) => part,
  optional: (part: NFA) => repeat(part, 0, 1),
  star: (part: NFA) => repeat(part, 0, Infinity),
  repeat: (part: NFA, times: number) => repeat(part, times, times),
  repeatatleast: (part: NFA, min: number) => repeat(part, min, Infinity),
  repeatrange: repeat,
  startwith: (part: NFA) => concat(part, NFA.all(UNICODE)),
  endwith: (part: NFA) => concat(NFA.all(UNICODE), part),
  contain: (part: NFA) => concat(NFA.all(UNICODE), part, NFA.all(UNICODE)),
};

export function translateTarget(target: string): DFA {
  const tokens = target.match(TOKEN) ?? [];

  /** Inside `const`, `<low>` is those three letters. */
  function read(isConstant = false): NFA | number {
    const token = tokens.shift() ?? '';
    if (/^\d+$/.test(token)) return Number(token);
    if (token.startsWith('<')) {
      const name = token.slice(1, -1);
      const source = isConstant ? undefined : CLASSES[name];
      return source === undefined ? fromText(name) : fromSource(source);
    }
    const operator = OPERATORS[token];
    if (!operator) throw new Error(`"${token}" is unknown in ${target}.`);
    const operands = [];
    while (/[(,]/.test(tokens.shift() ?? '')) operands.push(read(token === 'const'));
    return operator(...(operands as never[]));
  }

  const dfa = DFA.fromFA(read() as NFA);
  dfa.minimize();
  return dfa;
}

export const accepts = (dfa: DFA, text: string): boolean => dfa.test(Words.fromStringToUnicode(text));
