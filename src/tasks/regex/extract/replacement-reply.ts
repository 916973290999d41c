// Finds a pattern and its replacement in a reply: in a call of `replace` or `re.sub`, a `sed` command, or two lines.
import { fencesIn, linesIn } from '../../reply-text.ts';
import type { Pattern } from '../anchors.ts';
import { readPattern, spelled, splitPattern } from '../reply.ts';
import { templateOf, writeReplacement } from './replacement.ts';

interface Found {
  pattern: Pattern;
  template: string;
  isPython: boolean;
}

const STRING = String.raw`r?"(?:\\.|[^"\\\n])*"|r?'(?:\\.|[^'\\\n])*'|\x60[^\x60\n]*\x60`;
const LITERAL = String.raw`/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\[\n])+/[a-z]*`;
const OPERAND = String.raw`${STRING}|${LITERAL}|[A-Za-z_]\w*`;
const IS_STRING = new RegExp(`^(?:${STRING})$`);
const CALL = new RegExp(
  String.raw`(\.replace(?:All)?|\bre\.sub)\(\s*(${OPERAND})\s*,\s*(${OPERAND})\s*[,)]([^\n]{0,200})`,
  'g',
);
const COMPILED_CALL = new RegExp(String.raw`\b(?!re\.)(\w+)\.sub\(\s*(${OPERAND})\s*,`);
const ASSIGNMENT = new RegExp(
  String.raw`\b(\w+) = (?:re\.compile\(|new RegExp\()?(${STRING}|${LITERAL})([^\n]{0,200})`,
  'g',
);
const SED = /(?:^|[\s'"`])s\/((?:\\.|[^/\\\n])+)\/((?:\\.|[^/\\\n])*)\/([gi]*)/;
const LABEL = /^\W{0,4}(?:replace(?:ment)?(?: (?:text|string|pattern|with))?|substitution|with)\**:\**/i;
const FIND_LABEL = /^\W{0,4}(?:find|search)\**:\**/i;
const PYTHON_FLAG = /\bre\.(?:(I)(?:GNORECASE)?|(M)(?:ULTILINE)?|S|DOTALL)\b/g;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' };
/** An attempt that is longer is no answer, and searching it would take long. */
const MAX_REPLY = 20_000;

/** The value of a string in either language. An unknown escape keeps its backslash, as in Python. */
function valueOf(literal: string): string {
  if (literal.startsWith('r')) return literal.slice(2, -1);
  return literal
    .slice(1, -1)
    .replace(/\\(?:u([\da-f]{4})|([\\"'nrtbf]))/g, (_, code?: string, escaped = '') =>
      code ? String.fromCharCode(parseInt(code, 16)) : (ESCAPES[escaped as string] ?? (escaped as string)),
    );
}

/** `rest` follows it in the code, and may name its flags. */
function patternOf(operand: string, rest: string): Pattern {
  if (operand.startsWith('/')) {
    const { source, flags } = splitPattern(operand);
    return splitPattern(spelled(source, flags));
  }
  const named = [...rest.matchAll(PYTHON_FLAG)].map(([, i, m]) => (i ?? m ?? 's').toLowerCase());
  const flags = /^, ["']([a-z]+)["']\)/.exec(rest)?.[1] ?? named.join('');
  const source = operand.startsWith('r')
    ? valueOf(operand)
    : operand.slice(1, -1).replace(/\\([\\"'])/g, '$1');
  return splitPattern(spelled(source, flags));
}

function inCall(text: string): Found | undefined {
  const assigned = new Map(
    [...text.matchAll(ASSIGNMENT)].map(([, name, value, rest]) => [name, { value, rest }]),
  );
  const [, compiled, argument] = COMPILED_CALL.exec(text) ?? [];
  const calls = [...text.matchAll(CALL)].map(([, ...parts]) => parts);
  for (const [callee, first = '', second = '', rest = ''] of [...calls, ['re.sub', compiled, argument]]) {
    const { value: pattern = first, rest: options = '' } = assigned.get(first) ?? {};
    const template = assigned.get(second)?.value ?? second;
    const isPython = callee === 're.sub';
    if (!IS_STRING.test(template) || !(pattern.startsWith('/') || IS_STRING.test(pattern))) continue;
    return {
      pattern: patternOf(pattern, options + (isPython ? rest : '')),
      template: valueOf(template),
      isPython,
    };
  }
  return undefined;
}

function inSed(text: string): Found | undefined {
  const [, source, template = '', flags] = SED.exec(text) ?? [];
  if (source === undefined) return undefined;
  return {
    pattern: splitPattern(spelled(source, flags)),
    template: template.replaceAll('\\/', '/'),
    isPython: false,
  };
}

function fromParts(before: string, after: string): Found | undefined {
  const pattern = readPattern(before);
  const bare = /^`([^`]*)`/.exec(after.trim())?.[1] ?? after.trim();
  const template = IS_STRING.test(bare) ? valueOf(bare) : bare;
  return pattern ? { pattern: splitPattern(pattern), template, isPython: false } : undefined;
}

function inLines(text: string): Found | undefined {
  const lines = linesIn(text).map((line) => line.replace(FIND_LABEL, '').trim());
  const at = lines.findIndex((line) => LABEL.test(line));
  if (at > 0) {
    const [own = '', ...later] = lines.slice(at).filter((line) => !line.startsWith('```'));
    return fromParts(lines.slice(0, at).join('\n'), own.replace(LABEL, '').trim() || (later[0] ?? ''));
  }
  const code = linesIn(fencesIn(text).join('\n') || text);
  const [before = '', after, ...more] = code.length === 1 ? code.join('').split(/ (?:=>|->|→) /) : code;
  // With no label, only its syntax tells a pattern from prose.
  const isPair =
    after !== undefined && more.length === 0 && /[\\[(^$*+]/.test(before) && !/\.replace|re\.sub/.test(text);
  return isPair ? fromParts(before, after) : undefined;
}

/** The answer as it is checked and copied. `wanted` has the lines that the replacement should give. */
export function readReplacement(reply: string, wanted: readonly string[]): string | undefined {
  const text = reply.slice(0, MAX_REPLY);
  const found = inCall(text) ?? inSed(text) ?? inLines(text);
  if (!found?.pattern.source) return undefined;
  return writeReplacement({ ...found.pattern, template: templateOf(found.template, found.isPython, wanted) });
}

export const holdsCall = (lines: string): boolean => inCall(lines.slice(0, MAX_REPLY)) !== undefined;
