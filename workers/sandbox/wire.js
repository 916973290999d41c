// Values pass between a script and its host only as JSON. Both sides run this function, so it uses no outer name.

/** @typedef {{ write(value: unknown): string, read(text: string): any }} Wire */

/** @returns {Wire} */
export function makeWire() {
  const { parse, stringify } = JSON;

  /**
   * What JSON cannot hold becomes a list that starts with its type.
   * @type {(value: any) => unknown}
   */
  function pack(value) {
    const type = typeof value;
    if (type === 'string' || type === 'boolean' || value === null) return value;
    if (Object.is(value, -0)) return [type, '-0'];
    if (Number.isFinite(value)) return value;
    if (type !== 'object' && type !== 'function') return [type, `${value}`];
    if (Array.isArray(value)) return ['list', value.map(pack)];
    if (value instanceof Date) return ['date', pack(value.getTime())];
    if (value instanceof Uint8Array) return ['bytes', Array.from(value)];
    // An object that stands for a number or a text, such as a decimal or an `Intl.Locale`, goes as that.
    const primitive = value.valueOf?.() ?? value;
    if (Object(primitive) !== primitive) return pack(primitive);
    if (value.toString && value.toString !== Object.prototype.toString) return String(value);
    const entries = [];
    for (const key in value) entries.push([key, pack(value[key])]);
    return ['record', entries];
  }

  /** @type {Record<string, (body: any) => unknown>} */
  const readers = {
    undefined: () => undefined,
    number: Number,
    bigint: BigInt,
    list: (items) => items.map(unpack),
    date: (time) => new Date(unpack(time)),
    bytes: (bytes) => new Uint8Array(bytes),
    record: (/** @type {[string, unknown][]} */ entries) =>
      Object.fromEntries(entries.map(([key, item]) => [key, unpack(item)])),
  };
  Object.setPrototypeOf(readers, null);

  /** @type {(packed: any) => any} */
  const unpack = (packed) => (Array.isArray(packed) ? readers[packed[0]]?.(packed[1]) : packed);

  return { write: (value) => stringify(pack(value)), read: (text) => unpack(parse(text)) };
}
