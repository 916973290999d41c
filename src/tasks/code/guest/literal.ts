/**
 * Source that gives the value again, the same for values that a test counts as equal. Throws for a value that
 * has none, such as a function. `special` may spell a value in its own way.
 */
export function literal(whole: unknown, special?: (value: unknown) => string | undefined): string {
  function spell(value: unknown, depth: number): string {
    const own = special?.(value);
    if (own !== undefined) return own;
    if (typeof value === 'function' || typeof value === 'symbol' || depth > 20)
      throw new TypeError('The value cannot be written down.');
    if (typeof value === 'string') return JSON.stringify(value);
    if (typeof value === 'bigint') return `${value}n`;
    if (typeof value !== 'object' || value === null || value instanceof RegExp) return String(value);
    if (value instanceof Date) return `new Date(${JSON.stringify(value.toJSON() ?? 'invalid')})`;
    const inner = (item: unknown): string => spell(item, depth + 1);
    if (Array.isArray(value)) return `[${Array.from(value, inner).join(', ')}]`;
    if (value instanceof Set || value instanceof Map)
      return `new ${value instanceof Set ? 'Set' : 'Map'}([${[...value].map(inner).sort().join(', ')}])`;
    if (Object.prototype.toString.call(value) !== '[object Object]')
      throw new TypeError('The value cannot be written down.');
    const entries = Object.entries(value).map(
      ([key, item]) => `${/^[a-z$][\w$]*$/i.test(key) ? key : JSON.stringify(key)}: ${inner(item)}`,
    );
    return entries.length === 0 ? '{}' : `{ ${(special ? entries : entries.sort()).join(', ')} }`;
  }
  return spell(whole, 0);
}
