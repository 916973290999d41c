// Finds the pattern in a reply, which may be bare, fenced, quoted, a literal, or inside code or prose.
import type { EarlyStop } from '../../search/world.ts';
import { tryExpression } from '../javascript-syntax.ts';
import {
  endsInClosedFence,
  fencesIn,
  GAP_AFTER_FENCE,
  linesIn,
  PROSE_AFTER_FENCE,
  withoutThinking,
} from '../reply-text.ts';
import { anchored, type Pattern, tokensIn } from './anchors.ts';
import type { Examples } from './problem.ts';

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
/** What a string to test hardly ever holds. */
const SURE_SYNTAX =
  /^\/?\^|\\[dwsp.]|\w-\w[\]\w]{0,20}\]|[\])][*+?{]|\{\d+,?\d*\}|\(\?|\.[*+]|\w[|?]\w|[a-z][+*]$/;
/** An address or a path, whose `?` or `\d` is no syntax. */
const LOCATION = /^(?:[a-z]+:\/\/[^\\[(*+|]*$|[A-Z]:\\\w)/;
const PYTHON_GROUP = /\\[^]|\[(?:\\[^]|[^\]\\])*\]?|\(\?P<|\(\?P=([\p{L}\d_]+)\)/gu;
const ANCHORED = /^\/?\^.+\$(?:\/[a-z]*)?$/;

/** Without a Unicode flag, `\p{L}` matches the text "p{L}", and a class or a count takes half of an emoji. */
function needsUnicode(source: string): boolean {
  if (/\\(?:[pP]\{[A-Z]|u\{[\da-fA-F]+\})/.test(source.replaceAll('\\\\', ''))) return true;
  const splitsCharacter = tokensIn({ source, flags: '' })?.some(
    (token, at, tokens) =>
      /[\uDC00-\uDFFF]/.test(token) && (token.startsWith('[') || /^[?*+{]/.test(tokens[at + 1] ?? '')),
  );
  // The flag also makes needless escapes an error.
  return splitsCharacter === true && tryExpression(`/${escapeSlashes(source)}/u`) !== undefined;
}

export const escapeSlashes = (source: string): string =>
  tokensIn({ source, flags: '' })
    ?.map((token) => (token === '/' ? '\\/' : token))
    .join('') ?? source;

/** Rewrites Python's `(?P<name>…)` and `(?P=name)`, where they stand outside an escape or a class. */
const withoutPython = (source: string): string =>
  source.replace(PYTHON_GROUP, (found, referred?: string) =>
    referred === undefined ? (found === '(?P<' ? '(?<' : found) : `\\k<${referred}>`,
  );

/** Only these flags change what a string matches. */
export function spelled(written: string, flags = ''): string {
  const source = withoutPython(written);
  const inline = /^(\^?)\(\?([ims]+)\)(.+)/.exec(source);
  if (inline) return spelled(`${inline[1]}${inline[3]}`, `${flags}${inline[2]}`);
  const needed = !flags.includes('v') && needsUnicode(source) ? `${flags}u` : flags;
  const kept = [...'imsuv'].filter((flag) => needed.includes(flag)).join('');
  return kept === '' && !LITERAL.test(source) ? source : `/${escapeSlashes(source)}/${kept}`;
}

export function splitPattern(answer: string): Pattern {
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

const isSure = (found = ''): boolean => SURE_SYNTAX.test(found) && !LOCATION.test(found);

const isProse = (line: string): boolean =>
  /^[^\\[^(]*?[A-Za-z']+,? [A-Za-z']+,? [A-Za-z']+/.test(line.slice(0, 200)) ||
  /^[A-Z][a-z' ]+[:!]$/.test(line) ||
  /^[^[(|^]+ \^\S+\$$/.test(line);
const linesOf = (text: string): string[] =>
  linesIn(text).filter((line) => line.length <= MAX_LINE && !/^<\/?(?:regex|pattern|answer)>$/.test(line));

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

/** Plain words may be a pattern, but are more often a greeting, a heading or a string to test, such as `$5`. */
function likeliest(candidates: readonly (string | undefined)[]): string | undefined {
  return (
    candidates.find(isSure) ??
    candidates.find((found) => SYNTAX.test(found ?? '')) ??
    candidates.find(Boolean)
  );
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

function inFence(code: string): string | undefined {
  const lines = linesOf(code).filter((line) => !/^(?:\/\/|#) |^import /.test(line));
  const bare = lines.filter((line, at) => at === 0 || ANCHORED.test(line));
  return likeliest(lines.map(inCode)) ?? likeliest(bare.map((line) => unwrapped(line.replace(LABEL, ''))));
}

/** The pattern as the reply has it. One of the `examples`, which the reply may quote, is the last resort. */
export function readPattern(reply: string, examples: readonly string[] = []): string | undefined {
  const text = withoutThinking(reply).trim();
  if (LITERAL.test(text) && !/[^\\]\/[a-z]* [a-z]/.test(text)) return unwrapped(text);
  const quoted = new Set(examples);
  const isNew = (found = ''): boolean => !quoted.has(found);
  const fenced = fencesIn(text).map(inFence);
  const first = likeliest(fenced.filter(isNew));
  if (isSure(first)) return first;
  const loose = linesOf(text).map(inLine);
  // A fenced example may stand beside a pattern in the prose.
  const whole = fenced.length > 0 ? loose.find((found) => ANCHORED.test(found ?? '')) : undefined;
  return whole ?? first ?? likeliest(fenced) ?? likeliest(loose);
}

/** Read again, it gives itself. */
export function writePattern({ source, flags }: Pattern): string {
  const plain = spelled(source, flags);
  return readPattern(plain) === plain ? plain : `/${escapeSlashes(source)}/${flags}`;
}

/** The pattern as it is checked and copied. */
export function readAnswer(
  reply: string,
  { match, reject }: Examples,
  anywhere: boolean,
): string | undefined {
  const found = readPattern(reply, [...match, ...reject]);
  if (!found) return undefined;
  return writePattern(anywhere ? splitPattern(found) : anchored(splitPattern(found)));
}

export const patternStop = ({ match, reject }: Examples): EarlyStop => ({
  endMarks: [
    GAP_AFTER_FENCE,
    ...['', '**', '### '].map((lead) => `\n\n${lead}Explanation`),
    ...PROSE_AFTER_FENCE,
  ],
  isWhole(lines) {
    const found = readPattern(lines, [...match, ...reject]) ?? '';
    return ANCHORED.test(found) || (isSure(found) && endsInClosedFence(lines));
  },
});
