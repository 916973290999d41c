// Writes "the whole string must match" into a pattern, so that it holds wherever the pattern is pasted.

export interface Pattern {
  source: string;
  flags: string;
}

/** Under the `m` flag, `^` and `$` would also match at each line break. */
const STRING_EDGES = [String.raw`(?<![\s\S])`, String.raw`(?![\s\S])`] as const;
const LINE_EDGES = ['^', '$'] as const;
const TOKEN = /\(\?<?!\[\\s\\S\]\)|\((?:\?(?:<?[=!]|:|<(?=\w)|[a-z-]+:))?|\\[^]|[^]/g;
const MATCHING_GROUPS = ['(', '(?:', '(?<'];

/** Escapes, group openings and single characters, with each class as one. Undefined if one is left open. */
export function tokensIn({ source, flags }: Pattern): string[] | undefined {
  const tokens: string[] = [];
  let depth = 0;
  for (const token of source.match(TOKEN) ?? []) {
    tokens.push(depth > 0 ? `${tokens.pop()}${token}` : token);
    if (token === '[' && (depth === 0 || flags.includes('v'))) depth++;
    else if (depth > 0 && token.includes(']') && token !== '\\]') depth--;
  }
  return depth === 0 && tokens.at(-1) !== '\\' ? tokens : undefined;
}

export const opensGroup = (token: string): boolean => token.startsWith('(') && !token.endsWith(')');

/** The alternatives outside any group. Undefined if the brackets do not pair. */
function alternativesIn(tokens: readonly string[]): string[][] | undefined {
  const alternatives: string[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    if (opensGroup(token)) depth++;
    if (token === ')' && --depth < 0) return undefined;
    if (token === '|' && depth === 0) alternatives.push([]);
    else alternatives.at(-1)?.push(token);
  }
  return depth === 0 ? alternatives : undefined;
}

/** Whether every way through the pattern passes the anchor. A lookaround or an optional group does not count. */
function requires(tokens: readonly string[], anchor: string): boolean {
  const outer: (typeof group)[] = [];
  let group = { counts: true, inEarlier: true, inThis: false };
  for (const [at, token] of tokens.entries()) {
    if (token === anchor) {
      group.inThis = true;
    } else if (token === '|') {
      group = { ...group, inEarlier: group.inEarlier && group.inThis, inThis: false };
    } else if (opensGroup(token)) {
      outer.push(group);
      group = { counts: MATCHING_GROUPS.includes(token), inEarlier: true, inThis: false };
    } else if (token === ')') {
      const passes = group.counts && group.inEarlier && group.inThis && !/^[?*{]/.test(tokens[at + 1] ?? '');
      group = outer.pop() ?? group;
      group.inThis ||= passes;
    }
  }
  return group.inEarlier && group.inThis;
}

/** One that is anchored already comes back as it is, and so does one whose brackets a group around it might mend. */
export function anchored(pattern: Pattern): Pattern {
  const tokens = tokensIn(pattern);
  const alternatives = tokens && alternativesIn(tokens);
  if (!tokens || !alternatives) return pattern;
  const isMultiline = pattern.flags.includes('m');
  if ((isMultiline ? STRING_EDGES : LINE_EDGES).every((edge) => requires(tokens, edge))) return pattern;
  const inner = alternatives.map((each) =>
    each.slice(each[0] === '^' ? 1 : 0, each.at(-1) === '$' ? -1 : undefined),
  );
  const body = inner.map((each) => each.join('')).join('|');
  const needsLines = isMultiline && inner.flat().some((token) => token === '^' || token === '$');
  const [start, end] = needsLines ? STRING_EDGES : LINE_EDGES;
  return {
    source: start + (inner.length > 1 ? `(?:${body})` : body) + end,
    flags: needsLines ? pattern.flags : pattern.flags.replace('m', ''),
  };
}
