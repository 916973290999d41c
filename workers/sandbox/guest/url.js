/** @import { Kit } from './kit.js' */

/** @typedef {[string, string]} Pair */
/** @typedef {{ pairs: Pair[], changed?: () => void }} Query */

/**
 * `URL` and `URLSearchParams`. The host does all their parsing and writing.
 * @type {(kit: Kit, partNames: readonly string[]) => void}
 */
export function installUrl({ ask, defineClass }, partNames) {
  /** @type {WeakMap<object, Query>} */
  const queries = new WeakMap();
  /** @type {WeakMap<object, { parts: Record<string, string>, params?: SearchParams }>} */
  const addresses = new WeakMap();

  /** @type {<State>(states: WeakMap<object, State>, instance: object) => State} */
  function stateOf(states, instance) {
    const state = states.get(instance);
    if (!state) throw new TypeError('Illegal invocation');
    return state;
  }
  const pairsOf = (/** @type {object} */ params) => stateOf(queries, params).pairs;

  /** @type {(values: unknown[], needed: number) => Pair} */
  function texts(values, needed) {
    if (values.length < needed) throw new TypeError(`${needed} arguments are required`);
    return /** @type {Pair} */ (values.map((value) => `${value}`.replace(/\p{Surrogate}/gu, '\ufffd')));
  }

  /** @type {(values: unknown[]) => (pair: Pair) => boolean} */
  function matching(values) {
    const [name, value] = texts(values, 1);
    return (pair) => pair[0] === name && (values[1] === undefined || pair[1] === value);
  }

  /** @type {(params: object, pairs: Pair[]) => void} */
  const update = (params, pairs) => Object.assign(stateOf(queries, params), { pairs }).changed?.();

  /** @type {(init: any) => Pair[]} */
  function pairsFrom(init) {
    if (Object(init) !== init) return ask('parseQuery', `${init}`);
    return Array.from(init[Symbol.iterator] ? init : Object.entries(init), (/** @type {any} */ given) => {
      const pair = typeof given === 'object' ? [...given] : [];
      if (pair.length !== 2) throw new TypeError('Each query pair must be an iterable [name, value] tuple');
      return texts(pair, 2);
    });
  }

  class SearchParams {
    constructor(/** @type {unknown} */ init = '') {
      queries.set(this, { pairs: pairsFrom(init) });
    }
    get size() {
      return pairsOf(this).length;
    }
    append(/** @type {unknown[]} */ ...values) {
      pairsOf(this).push(texts(values.slice(0, 2), 2));
      update(this, pairsOf(this));
    }
    set(/** @type {unknown[]} */ ...values) {
      const pair = texts(values.slice(0, 2), 2);
      const at = pairsOf(this).findIndex(([name]) => name === pair[0]);
      const others = pairsOf(this).filter(([name]) => name !== pair[0]);
      update(this, others.toSpliced(at < 0 ? others.length : at, 0, pair));
    }
    delete(/** @type {unknown[]} */ ...values) {
      const matches = matching(values);
      const others = pairsOf(this).filter((pair) => !matches(pair));
      update(this, others);
    }
    sort() {
      const sorted = pairsOf(this).toSorted(([a], [b]) => Number(a > b) - Number(a < b));
      update(this, sorted);
    }
    has(/** @type {unknown[]} */ ...values) {
      return pairsOf(this).some(matching(values));
    }
    get(/** @type {unknown[]} */ ...values) {
      return pairsOf(this).find(matching(values.slice(0, 1)))?.[1] ?? null;
    }
    getAll(/** @type {unknown[]} */ ...values) {
      const found = pairsOf(this).filter(matching(values.slice(0, 1)));
      return found.map(([, value]) => value);
    }
    /** By position, so that a loop sees what is added or deleted on its way. */
    *entries() {
      for (let at = 0, pair; (pair = pairsOf(this)[at]); at++) yield [...pair];
    }
    *keys() {
      for (const [name] of this.entries()) yield name;
    }
    *values() {
      for (const [, value] of this.entries()) yield value;
    }
    [Symbol.iterator]() {
      return this.entries();
    }
    forEach(/** @type {Function} */ act, /** @type {unknown} */ self) {
      for (const [name, value] of this.entries()) act.call(self, value, name, this);
    }
    toString() {
      return ask('writeQuery', pairsOf(this));
    }
  }

  /** @type {(text: unknown, base: unknown) => Record<string, string>} */
  const parse = (text, base) => ask('parseUrl', `${text}`, base === undefined ? base : `${base}`);
  /** A URL's query is written only when it is next read, so that many changes take linear time. */
  const outdated = new WeakSet();

  /** @type {(url: object) => Record<string, string>} */
  function partsOf(url) {
    const state = stateOf(addresses, url);
    if (outdated.delete(url)) state.parts = ask('changeUrl', state.parts.href, 'search', `${state.params}`);
    return state.parts;
  }

  class Address {
    constructor(/** @type {unknown} */ text, /** @type {unknown} */ base) {
      addresses.set(this, { parts: parse(text, base) });
    }
    static parse(/** @type {unknown} */ text, /** @type {unknown} */ base) {
      try {
        return new Address(text, base);
      } catch {
        return null;
      }
    }
    static canParse(/** @type {unknown} */ text, /** @type {unknown} */ base) {
      return Address.parse(text, base) !== null;
    }
    get searchParams() {
      const state = stateOf(addresses, this);
      state.params ??= new SearchParams(state.parts.search);
      stateOf(queries, state.params).changed ??= () => outdated.add(this);
      return state.params;
    }
    toString() {
      return partsOf(this).href;
    }
    toJSON() {
      return partsOf(this).href;
    }
  }

  for (const part of partNames) {
    /** @type {(this: object, text: unknown) => void} */
    const set = function (text) {
      const state = stateOf(addresses, this);
      state.parts = ask('changeUrl', partsOf(this).href, part, `${text}`);
      if (state.params && (part === 'href' || part === 'search'))
        stateOf(queries, state.params).pairs = pairsFrom(state.parts.search);
    };
    Object.defineProperty(Address.prototype, part, {
      configurable: true,
      enumerable: true,
      get() {
        return partsOf(this)[part];
      },
      set: part === 'origin' ? undefined : set,
    });
  }
  defineClass(globalThis, 'URL', Address);
  defineClass(globalThis, 'URLSearchParams', SearchParams);
}
