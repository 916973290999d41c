/** @import { Wire } from '../wire.js' */

/**
 * @typedef {object} Host
 * @property {(request: string) => string} serve
 * @property {(request: string) => number} collate
 * @property {(index: number, ...values: number[]) => number} math
 * @property {(what: string) => void} lack Ends the script, which then gets no verdict.
 */

/**
 * @typedef {object} Tools
 * @property {(service: string, ...values: unknown[]) => any} ask Calls one of the host's services.
 * @property {Wire['write']} write
 * @property {(owner: object, members: object) => void} define Adds members that a loop over the keys does not list.
 * @property {(owner: object, name: string, type: Function, tag?: string) => void} defineClass
 * @typedef {Omit<Host, 'serve'> & Tools} Kit
 */

/** @type {(host: Host, wire: Wire) => Kit} */
export function makeKit({ serve, collate, math, lack }, { read, write }) {
  /** @type {Kit['define']} */
  function define(owner, members) {
    for (const [key, described] of Object.entries(Object.getOwnPropertyDescriptors(members)))
      Object.defineProperty(owner, key, { ...described, enumerable: false });
  }

  /** @type {Kit['defineClass']} */
  function defineClass(owner, name, type, tag = name) {
    // A minifier changes the name in the source.
    Object.defineProperty(type, 'name', { value: name });
    Object.defineProperty(type.prototype, Symbol.toStringTag, { value: tag, configurable: true });
    define(owner, { [name]: type });
  }

  /** @type {Record<string, number>} */
  const codes = {
    InvalidCharacterError: 5,
    NotFoundError: 8,
    AbortError: 20,
    TimeoutError: 23,
    DataCloneError: 25,
  };
  class Exception extends Error {
    #name;
    constructor(message = '', name = 'Error') {
      super(message);
      this.#name = `${name}`;
    }
    /** @override */
    get name() {
      return this.#name;
    }
    get code() {
      return codes[this.#name] ?? lack(`the code of a DOMException named ${this.#name}`);
    }
  }
  defineClass(globalThis, 'DOMException', Exception);

  /** @type {Kit['ask']} */
  function ask(...request) {
    const [value, error] = read(serve(write(request)));
    if (!error) return value;
    const type = [TypeError, RangeError].find(({ name }) => name === error.name);
    if (!type) throw new Exception(error.message, error.name);
    throw Object.assign(new type(error.message), error.code && { code: error.code });
  }

  return { ask, write, collate, math, lack, define, defineClass };
}
