// A problem with several parts is still one text: the first part, then each other under a line such as "Tests:".

export interface Field {
  name: string;
  label: string;
  help: string;
  /** `strings` holds one string a line, as `writeStrings` spells them. */
  kind: 'text' | 'line' | 'code' | 'strings';
  /** Other labels that people type for it. */
  aliases?: readonly string[];
}

export type FieldValues = Record<string, string>;

const LABELLED = /^(\\*)([a-z][a-z ]{0,30}):(.*)$/is;

function labelIn(
  fields: readonly Field[],
  line: string,
): { field: Field; escapes: string; rest: string } | undefined {
  const [, escapes = '', label = '', rest = ''] = LABELLED.exec(line) ?? [];
  const field = fields.find(({ label: own, aliases = [] }) =>
    [own, ...aliases].some((known) => known.toLowerCase() === label.toLowerCase()),
  );
  return field && { field, escapes, rest };
}

/** A value's line that would read as a label gets a backslash in front. */
export function joinFields(fields: readonly Field[], values: Partial<FieldValues>): string {
  const sections = fields.flatMap(({ name, label }, index) => {
    const lines = (values[name] ?? '').trim().split(/\r\n?|\n/);
    const body = lines.map((line) => (labelIn(fields, line) ? `\\${line}` : line)).join('\n');
    return body === '' ? [] : [index === 0 ? body : `${label}:\n${body}`];
  });
  return sections.join('\n\n');
}

/** Every field gets a value, empty if the text has none. What comes before any label is the first field's. */
export function splitFields(fields: readonly Field[], text: string): FieldValues {
  const lines = new Map(fields.map(({ name }): [string, string[]] => [name, []]));
  let [current = []] = lines.values();
  for (const line of text.split(/\r\n?|\n/)) {
    const label = labelIn(fields, line);
    if (label?.escapes === '') current = lines.get(label.field.name) ?? current;
    current.push(label ? (label.escapes === '' ? label.rest.trim() : line.slice(1)) : line);
  }
  return Object.fromEntries([...lines].map(([name, own]) => [name, own.join('\n').trim()]));
}

function unquoted(line: string): string[] {
  try {
    return line.startsWith('"') ? (JSON.parse(`[${line}]`) as unknown[]).map(String) : [line];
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
