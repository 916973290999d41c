// Finds the pattern in a reply, which may be bare, fenced, quoted, a literal, or inside code or prose.
import { fencesIn, linesIn, withoutThinking } from '../reply-text.ts';

const MAX_LINE = 5000;
const LITERAL = /^\/(.+)\/([dgimsuvy]{0,8})[;.,]?$/;
const LITERAL_IN_CODE =
  /(?:[=(:]|return) ?\/(?![*/])((?:\\.|\[(?:\\.|[^\]\\]){0,200}\]|[^/\\[]){1,1000})\/([dgimsuvy]{0,8})(?!\w)/;
const STRING_IN_CODE = /(?:RegExp\(|re\.\w+\(|[\w)] = )(r?)(["'])(.+?)(?<!\\)\2/;
const LABEL =
  /^\W{0,4}(?:(?:the|final|correct(?:ed)?|new|your|a) ){0,3}(?:regular expression|regexp?(?: pattern)?|pattern|answer)(?: is:?|\**:| =(?= \^))\** */i;
const BULLET = /^(?:[-*]|\d+\.) (?=[`^])/;
/** The lookarounds keep a long run of backticks from being split in every way. */
const WRAPPED = /^(?:`+(?!`)(.+?)(?<!`)`+|\*\*(.+)\*\*|<answer>(.+)<\/answer>|\\boxed\{(.+)\})\.?$/;
/** A full stop, a comment or prose after the closing anchor. */
const AFTER_THE_END = /(?<=[^\\]\$)(?:\.$| +(?:#|\/\/|-|\(?[A-Za-z]{2,}) [^\]]*$)/;
const SYNTAX = /[\\[\]{}^$*+|]/;

/** Only these flags change what a whole string matches. The spelling reads back as itself. */
function spelled(source: string, flags = ''): string {
  // Without a Unicode flag, \p{L} would match the text "p{L}".
  const needed = /\\[pP]\{[A-Z]/.test(source) && !flags.includes('v') ? `${flags}u` : flags;
  const kept = [...'imsuv'].filter((flag) => needed.includes(flag)).join('');
  const inline = /^(\^?)\(\?i\)(.+)/.exec(source);
  if (inline) return spelled(`${inline[1]}${inline[2]}`, `${kept}i`);
  return kept === '' && !LITERAL.test(source) ? source : `/${source}/${kept}`;
}

export function splitPattern(answer: string): { source: string; flags: string } {
  const [, source = answer, flags = ''] = LITERAL.exec(answer) ?? [];
  return { source, flags };
}

function fromString(raw: string, text: string): string {
  return spelled(raw === '' ? text.replace(/\\([\\"'])/g, '$1') : text);
}

function inCode(line: string): string | undefined {
  if (!/^\s*(?:const|let|var|return|if|new|re\.|\w+ = )/.test(line)) return undefined;
  const literal = LITERAL_IN_CODE.exec(line);
  if (literal) return spelled(literal[1] ?? '', literal[2]);
  const [, raw = '', , text] = STRING_IN_CODE.exec(line) ?? [];
  return text === undefined ? undefined : fromString(raw, text);
}

function unwrapped(text: string): string {
  const bare = WRAPPED.exec(text)?.slice(1).find(Boolean);
  if (bare) return unwrapped(bare.trim());
  const literal = LITERAL.exec(text.replace(/\.test\([^()]*\);?$/, ''));
  if (literal) return spelled(literal[1] ?? '', literal[2]);
  // Quotes may be part of the pattern, unless they stand outside an anchor or mark a raw string.
  const [, raw = '', , quoted] = /^(r?)(["'])(.+)\2\.?$/.exec(text) ?? [];
  if (quoted !== undefined && (raw !== '' || (!/["']/.test(quoted) && /^\^|\$$/.test(quoted))))
    return fromString(raw, quoted);
  return inCode(text) ?? spelled(text.replace(AFTER_THE_END, ''));
}

const isProse = (line: string): boolean =>
  /^[^\\[^(]*?[A-Za-z']+,? [A-Za-z']+,? [A-Za-z']+/.test(line.slice(0, 200)) ||
  /^[A-Z][a-z' ]+[:!]$/.test(line) ||
  /^[^[(|^]+ \^\S+\$$/.test(line);
const linesOf = (text: string): string[] => linesIn(text).filter((line) => line.length <= MAX_LINE);

function inProse(line: string): string | undefined {
  const spans = [...line.matchAll(/`([^`]+)`/g)]
    .map(([, span = '']) => span.trim())
    .filter((span) => SYNTAX.test(span));
  const [longest] = spans.sort((a, b) => b.length - a.length);
  const found =
    longest ??
    /(?<=^|\s)(?:\^\S*\$|\/\S+\/[gimsu]*)(?=[.,]?(?:\s|$))/.exec(line)?.[0] ??
    /(?:: | is )(\S+)$/.exec(line)?.[1];
  return found !== undefined && SYNTAX.test(found) ? unwrapped(found) : undefined;
}

/** Plain words may be a pattern, but are more often a greeting, a heading or a string to test. */
function likeliest(candidates: readonly (string | undefined)[]): string | undefined {
  return candidates.find((found) => SYNTAX.test(found ?? '')) ?? candidates.find(Boolean);
}

function inLine(line: string): string | undefined {
  // A fence's own line holds at most its language, unless the pattern starts on it.
  const rest = line
    .replace(/^```+(?:[\w+-]*$)?/, '')
    .replace(BULLET, '')
    .replace(LABEL, '');
  return (
    inCode(rest) ?? (isProse(rest) || /^`[^`]+` .|\w:? `[^`]+`/.test(rest) ? inProse(rest) : unwrapped(rest))
  );
}

export function readPattern(reply: string): string | undefined {
  const text = withoutThinking(reply);
  for (const code of fencesIn(text)) {
    const lines = linesOf(code).filter((line) => !/^(?:\/\/|#) |^import /.test(line));
    const found = likeliest(lines.map(inCode)) ?? (lines[0] && unwrapped(lines[0].replace(LABEL, '')));
    if (found) return found;
  }
  return likeliest(linesOf(text).map(inLine));
}
