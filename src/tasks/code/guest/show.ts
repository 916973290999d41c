/** A value as JavaScript spells it, cut short after about `room` characters. */
export function show(shown: unknown, room: number): string {
  const clip = (text: string, length: number): string =>
    text.length > length ? `${text.slice(0, length)}…` : text;

  function list<Item>(
    items: Iterable<Item>,
    left: number,
    spellItem: (item: Item, left: number) => string,
  ): string {
    const parts: string[] = [];
    for (const item of items) {
      if (left <= 0) return [...parts, '…'].join(', ');
      const part = spellItem(item, left);
      parts.push(part);
      left -= part.length + 2;
    }
    return parts.join(', ');
  }

  function spell(value: unknown, left: number): string {
    if (typeof value === 'string') return JSON.stringify(clip(value, Math.max(left, 12)));
    if (typeof value === 'bigint') return `${clip(String(value), room)}n`;
    if (typeof value === 'function') return 'a function';
    if (typeof value !== 'object' || value === null) return Object.is(value, -0) ? '-0' : String(value);
    if (value instanceof Promise) return 'a Promise';
    if (value instanceof Error || value instanceof RegExp) return clip(String(value), 2 * room);
    if (value instanceof Date) return `Date(${value.toJSON()})`;
    if (Array.isArray(value)) return `[${list(value, left - 2, spell)}]`;
    if (value instanceof Set) return `Set {${list(value, left - 6, spell)}}`;
    if (value instanceof Map) {
      return `Map {${list(value, left - 6, ([key, item], rest) => `${spell(key, rest)} => ${spell(item, rest)}`)}}`;
    }
    const entry = ([key, item]: [string, unknown], rest: number): string =>
      `${/^[\w$]{1,30}$/.test(key) ? key : spell(key, rest)}: ${spell(item, rest - key.length)}`;
    return `{${list(Object.entries(value), left - 2, entry)}}`;
  }

  try {
    return clip(spell(shown, room), 2 * room);
  } catch {
    return 'a value that cannot be read';
  }
}
