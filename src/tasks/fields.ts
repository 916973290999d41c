// A problem with several parts is still one text: the first part, then each other under a line such as "Tests:".

export interface Field {
  name: string;
  label: string;
  help: string;
  /** `strings` holds one string a line, as `writeStrings` spells them. `rows` holds CSV, and `files` a `fileLine` each. */
  kind: 'text' | 'line' | 'code' | 'strings' | 'rows' | 'files';
  /** Other labels that people type for it. */
  aliases?: readonly string[];
  /** What its tests hold, such as `=>`. An alias, which may be an everyday word, is then a label only before a test. */
  mark?: string;
}

export type FieldValues = Record<string, string>;

const LABELLED = /^(\\*)([a-z][a-z ]{0,30}):(.*)$/is;

interface Label {
  field: Field;
  /** As it is typed, in lower case. */
  spelling: string;
  escapes: string;
  rest: string;
}

function lineAfter(lines: readonly string[], at: number): string {
  let next = at + 1;
  while (lines[next]?.trim() === '') next++;
  return lines[next] ?? '';
}

function labelIn(fields: readonly Field[], lines: readonly string[], at: number): Label | undefined {
  const [, escapes = '', label = '', rest = ''] = LABELLED.exec(lines[at] ?? '') ?? [];
  const spelling = label.toLowerCase();
  const field = fields.find(({ label: own, aliases = [] }) =>
    [own, ...aliases].some((known) => known.toLowerCase() === spelling),
  );
  const mark = spelling === field?.label.toLowerCase() ? undefined : field?.mark;
  if (mark && !(rest.trim() || lineAfter(lines, at)).includes(mark)) return undefined;
  return field && { field, spelling, escapes, rest: rest.trim() };
}

/** In the midst of a list under a heading, a line such as `Replace: a => b` is always one of its strings. */
const staysInList = ({ field, escapes, rest }: Label, lineBefore?: string): boolean =>
  field.mark !== undefined && escapes === '' && rest !== '' && lineBefore?.trim() !== '';

/**
 * By line, the label that opens a field there. In a list of strings, a line such as `Accept: text/html` is one of
 * them, unless it is the only way that its field is opened, or repeats the way that it was.
 */
export function labelsIn(fields: readonly Field[], lines: readonly string[]): (Label | undefined)[] {
  const labels = lines
    .map((_, at) => labelIn(fields, lines, at))
    .map((label) => (label?.escapes ? undefined : label));
  const headed = new Set(labels.flatMap((label) => (label?.rest === '' ? [label.field] : [])));
  const opened = new Map<Field, Label>();
  let open: (Label & { at: number }) | undefined;

  function opensInList(label: Label, at: number, list: Label & { at: number }): boolean {
    if (list.rest === '' && staysInList(label, lines[at - 1])) return false;
    const earlier = opened.get(label.field);
    if (earlier) return earlier.spelling === label.spelling && (earlier.rest === '') === (label.rest === '');
    if (label.rest === '') return true;
    const followsBlank = lines[at - 1]?.trim() === '';
    const isFirstString = list.rest === '' && list.at === at - 1;
    const describes = label.field === fields[0] && list.rest === '';
    return !headed.has(label.field) && !isFirstString && (!describes || followsBlank);
  }

  return labels.map((label, at) => {
    if (!label || (open?.field.kind === 'strings' && !opensInList(label, at, open))) return undefined;
    if (!opened.has(label.field)) opened.set(label.field, label);
    open = { ...label, at };
    return label;
  });
}

/** A value's line that would read as a label gets a backslash in front. */
export function joinFields(fields: readonly Field[], values: Partial<FieldValues>): string {
  const sections = fields.flatMap(({ name, label, kind }, index) => {
    const lines = (values[name] ?? '').trim().split(/\r\n?|\n/);
    const readsAsLabel = (at: number): boolean => {
      const found = labelIn(fields, lines, at);
      return found !== undefined && !(kind === 'strings' && staysInList(found, lines[at - 1]));
    };
    const body = lines.map((line, at) => (readsAsLabel(at) ? `\\${line}` : line)).join('\n');
    return body === '' ? [] : [index === 0 ? body : `${label}:\n${body}`];
  });
  return sections.join('\n\n');
}

/** Every field gets a value, empty if the text has none. What comes before any label is the first field's. */
export function splitFields(fields: readonly Field[], text: string): FieldValues {
  const lines = new Map(fields.map(({ name }): [string, string[]] => [name, []]));
  let [current = []] = lines.values();
  const typed = text.split(/\r\n?|\n/);
  const labels = labelsIn(fields, typed);
  for (const [at, line] of typed.entries()) {
    const label = labels[at];
    if (label) current = lines.get(label.field.name) ?? current;
    current.push(label ? label.rest : labelIn(fields, typed, at)?.escapes ? line.slice(1) : line);
  }
  return Object.fromEntries([...lines].map(([name, own]) => [name, own.join('\n').trim()]));
}

function unquoted(line: string): string[] {
  try {
    const values = line.startsWith('"') ? (JSON.parse(`[${line}]`) as unknown[]) : [line];
    return values.some((value) => typeof value === 'object') ? [line] : values.map(String);
  } catch {
    return [line];
  }
}

/** One string a line, without the spaces around it. A line of JSON strings, with commas between, stands for those. */
export function readStrings(text: string): string[] {
  return text
    .split(/\r\n?|\n/)
    .map((line) => line.trim())
    .filter((line) => line !== '')
    .flatMap(unquoted);
}

export function writeStrings(strings: readonly string[]): string {
  const survives = (text: string): boolean => readStrings(text)[0] === text;
  return strings.map((text) => (survives(text) ? text : JSON.stringify(text))).join('\n');
}
