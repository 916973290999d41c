/** @import { Kit } from './kit.js' */

/**
 * `structuredClone`, as in https://html.spec.whatwg.org/multipage/structured-data.html.
 * @type {(kit: Kit) => void}
 */
export function installClone({ define, lack }) {
  const ERRORS = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];
  const WRAPPERS = [Boolean, Number, String, BigInt];
  const REFUSED = [Promise, WeakMap, WeakSet, WeakRef, FinalizationRegistry, Symbol];
  const typedArray = Object.getPrototypeOf(Int8Array.prototype);
  const refusal = (/** @type {string} */ what) =>
    new DOMException(`${what} could not be cloned.`, 'DataCloneError');

  /**
   * The copy, before anything that could lead back to the value is put in it. A plain object has none.
   * @type {(value: any, copy: (inner: unknown) => any) => object | undefined}
   */
  function shellOf(value, copy) {
    const isA = (/** @type {Function} */ type) => value instanceof type;
    if (Array.isArray(value)) return new Array(value.length);
    if (Object.getPrototypeOf(value) === Object.prototype) return undefined;
    if (isA(Map)) return new Map();
    if (isA(Set)) return new Set();
    if (isA(Date)) return new Date(value.getTime());
    if (isA(RegExp)) return new RegExp(value.source, value.flags);
    if (WRAPPERS.some(isA)) return Object(value.valueOf());
    if (isA(ArrayBuffer)) {
      const buffer = Reflect.construct(ArrayBuffer, [
        value.byteLength,
        value.resizable ? { maxByteLength: value.maxByteLength } : {},
      ]);
      new Uint8Array(buffer).set(new Uint8Array(value));
      return buffer;
    }
    if (isA(DataView)) return new DataView(copy(value.buffer), value.byteOffset, value.byteLength);
    if (isA(typedArray.constructor)) {
      const type = Reflect.get(globalThis, Reflect.get(typedArray, Symbol.toStringTag, value));
      return new type(copy(value.buffer), value.byteOffset, value.length);
    }
    const tag = Object.prototype.toString.call(value).slice(8, -1);
    // Engines differ on these, or keep state in them that cannot be reached from here.
    if ([DOMException, URL, URLSearchParams, SharedArrayBuffer].some(isA))
      lack(`structuredClone of a ${tag}`);
    if (REFUSED.some(isA) || /^Intl\.|Generator$|Iterator/.test(tag)) throw refusal(`#<${tag}>`);
    if (!isA(Error)) return undefined;
    const type = ERRORS.find(({ name }) => name === value.name) ?? Error;
    const error = new type(Object.hasOwn(value, 'message') ? `${value.message}` : undefined);
    return Object.assign(error, { stack: value.stack });
  }

  /** @type {(whole: unknown, options?: { transfer?: any[] }) => unknown} */
  function clone(whole, options) {
    const copies = new Map();
    /** @type {(value: any) => any} */
    function copy(value) {
      if (typeof value === 'function' || typeof value === 'symbol') throw refusal(String(value));
      if (typeof value !== 'object' || value === null) return value;
      if (copies.has(value)) return copies.get(value);
      const shell = shellOf(value, copy);
      const made = shell ?? {};
      copies.set(value, made);
      if (made instanceof Map) for (const [key, item] of [...value]) made.set(copy(key), copy(item));
      else if (made instanceof Set) for (const item of [...value]) made.add(copy(item));
      else if (made instanceof Error && Object.hasOwn(value, 'cause'))
        define(made, { cause: copy(value.cause) });
      else if (!shell || Array.isArray(shell)) {
        // An assignment would treat `__proto__` as a change of prototype.
        for (const key of Object.keys(value))
          Object.defineProperty(made, key, {
            value: copy(value[key]),
            writable: true,
            enumerable: true,
            configurable: true,
          });
      }
      return made;
    }

    const made = copy(whole);
    for (const buffer of options?.transfer ?? []) buffer.transfer();
    return made;
  }

  define(globalThis, { structuredClone: clone });
}
