// An answer as a Python function.
import type { AST } from '@eslint-community/regexpp';
import type { Extraction } from '../extract/extraction.ts';
import type { Replacement } from '../extract/replacement.ts';
import { isNumber } from '../extract/stated-groups.ts';
import { SPACE, SPACES } from './python-characters.ts';
import { PythonPattern } from './python-pattern.ts';
import { NoEquivalent, triesEmptyFirst } from './shape.ts';

const FLAGS = { i: 're.IGNORECASE', s: 're.DOTALL' };
const TEMPLATE_PART = /\$(?:[$&`']|\d\d?|<[^<>]*>)|\\/g;

/** Follows the rules of JavaScript's `replace`, by which a reference to no group is mostly plain text. */
function templatePart(part: string, pattern: PythonPattern): string {
  const { groups } = pattern;
  const referTo = (group: AST.CapturingGroup): string => {
    pattern.requireSame(group);
    return `\\g<${group.name ?? groups.indexOf(group) + 1}>`;
  };
  if (part === '\\') return '\\\\';
  if (part === '$$') return '$';
  if (part === '$&') return '\\g<0>';
  if (part === '$`' || part === "$'") throw new NoEquivalent(`${part} in a replacement`);
  if (part.startsWith('$<')) {
    if (!groups.some(({ name }) => name)) return `$<${pythonTemplate(part.slice(2), pattern)}`;
    const group = groups.find(({ name }) => name === part.slice(2, -1));
    return group ? referTo(group) : '';
  }
  const [whole, byFirstDigit] = [groups[Number(part.slice(1)) - 1], groups[Number(part[1]) - 1]];
  if (whole) return referTo(whole);
  return byFirstDigit ? referTo(byFirstDigit) + part.slice(2) : part;
}

const pythonTemplate = (template: string, pattern: PythonPattern): string =>
  template.replace(TEMPLATE_PART, (part) => templatePart(part, pattern));

/** A JSON string means the same in Python. */
const pythonString = (text: string): string =>
  text.includes('\\') && /^[ !#-~]*$/.test(text) ? `r"${text}"` : JSON.stringify(text);

function pythonFunction(pattern: PythonPattern, template: string, extraction?: Extraction): string {
  if (!extraction) return 'def matches(text):\n    return PATTERN.search(text) is not None';
  if (extraction.kind === 'replacements')
    return `def replace(text):\n    return PATTERN.sub(${pythonString(pythonTemplate(template, pattern))}, text)`;
  for (const [at, group] of pattern.groups.entries())
    if (extraction.names.some((name) => name === group.name || name === String(at + 1)))
      pattern.requireSame(group);
  const groups = extraction.names.some(isNumber) ? 'groups' : 'groupdict';
  return `def extract(text):\n    match = PATTERN.search(text)\n    return match.${groups}() if match else None`;
}

/** Throws `NoEquivalent`. */
export function pythonCode({ template, ...written }: Replacement, extraction?: Extraction): string {
  const pattern = new PythonPattern(written);
  // After an empty match, `sub` tries for a longer one at the same place, unless it cannot backtrack.
  const isAtomic = extraction?.kind === 'replacements' && triesEmptyFirst(pattern.root);
  const source = isAtomic ? `(?>${pattern.source()})` : pattern.source();
  const hasSpaces = source.includes(SPACE);
  const literal = hasSpaces
    ? `rf"${source.replace(/[{}]/g, '$&$&').replaceAll(SPACE, '{SPACE}')}"`
    : `r"${source}"`;
  const flags = Object.entries(FLAGS).flatMap(([flag, name]) => (written.flags.includes(flag) ? name : []));
  const setup = [
    hasSpaces && `# What \\s matches in JavaScript, where the pattern was checked.\nSPACE = r"${SPACES}"`,
    isAtomic && '# This needs Python 3.11 or later.',
    pattern.countsCodeUnits() &&
      '# An emoji is one character here, but was two where the pattern was checked.',
    `PATTERN = re.compile(${literal}, ${['re.ASCII', ...flags].join(' | ')})`,
  ];
  return `import re\n\n${setup.filter(Boolean).join('\n')}\n\n\n${pythonFunction(pattern, template, extraction)}\n`;
}
