// An answer that replaces is written as the call that does it: `text.replace(/(\d+)-(\d+)/g, "$2/$1")`.
import { parseJson } from '../../../json.ts';
import type { Pattern } from '../anchors.ts';
import { escapeSlashes } from '../reply.ts';

export interface Replacement extends Pattern {
  /** As JavaScript's `replace` takes it. */
  template: string;
}

const CALL = /^text\.replace\(\/((?:\\.|\[(?:\\.|[^\]\\])*\]|[^/\\[])+)\/g([imsuv]*), (".*")\)$/s;
const PYTHON_REFERENCE = /\\(?:[1-9]|g<\w+>)/;
const PYTHON_PART = /\\g<([^<>]+)>|\\([1-9]\d?)|\\([\\nrt])|\$/g;
const CONTROLS: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

export const writeReplacement = ({ source, flags, template }: Replacement): string =>
  `text.replace(/${escapeSlashes(source)}/g${flags}, ${JSON.stringify(template)})`;

/** The parts of what `writeReplacement` wrote. */
export function splitReplacement(answer: string): Replacement | undefined {
  const [, source = '', flags = '', quoted = ''] = CALL.exec(answer) ?? [];
  const template = parseJson(quoted);
  return typeof template === 'string' ? { source, flags, template } : undefined;
}

function reference(group: string, next = ''): string {
  if (group === '0') return '$&';
  if (!/^\d+$/.test(group)) return `$<${group}>`;
  // `$1` before a 0 could mean the tenth group.
  return `$${/\d/.test(next) ? group.padStart(2, '0') : group}`;
}

/** A template for `re.sub`, as JavaScript spells it. */
function fromPython(template: string): string {
  return template.replace(PYTHON_PART, (found, name?: string, number?: string, escaped?: string, at = 0) => {
    const group = name ?? number;
    if (group !== undefined) return reference(group, template[(at as number) + found.length]);
    return escaped === undefined ? '$$' : (CONTROLS[escaped] ?? escaped);
  });
}

/** Other engines' `${name}` and `$0`, which JavaScript would copy as they are. */
const fromOthers = (template: string): string =>
  template.replace(/\$\$|\$\{(\w+)\}|\$(0)(?!\d)/g, (found, braced?: string, whole?: string, at = 0) => {
    const group = braced ?? whole;
    return group === undefined ? found : reference(group, template[(at as number) + found.length]);
  });

/**
 * A template in any usual spelling, as JavaScript spells it. A spelling is left alone if the `wanted` lines hold
 * its like, for it may then be meant as text.
 */
export function templateOf(written: string, isPython: boolean, wanted: readonly string[]): string {
  const isWanted = (spelling: RegExp): boolean => wanted.some((line) => spelling.test(line));
  const readsAsPython = isPython
    ? PYTHON_REFERENCE.test(written) || !/\$[\d<{&]/.test(written) || isWanted(/\$/)
    : PYTHON_REFERENCE.test(written) && !isWanted(/\\/);
  if (readsAsPython) return fromPython(written);
  return isWanted(/\$[{0]/) ? written : fromOthers(written);
}
