/** @import { Kit } from './kit.js' */

/**
 * Intl and the methods that depend on a locale. An instance holds only a recipe, from which the host makes the real one.
 * @type {(kit: Kit, classes: Record<string, Record<string, boolean>>) => void}
 */
export function installIntl({ ask, write, collate, define, defineClass }, classes) {
  /** @type {Record<string, any>} */
  const intl = {};
  /** @type {WeakMap<object, string>} */
  const recipes = new WeakMap();

  /** @type {(instance: object) => string} */
  function recipeOf(instance) {
    const recipe = recipes.get(instance);
    if (recipe === undefined) throw new TypeError('An Intl method was called on an incompatible receiver');
    return recipe;
  }

  /** @type {(recipe: string, input: string) => object} */
  function segmentsOf(recipe, input) {
    /** @type {[string, number, boolean?][]} */
    const found = ask('segment', recipe, input);
    const segments = found.map(([segment, index, isWordLike]) =>
      isWordLike === undefined ? { segment, index, input } : { segment, index, input, isWordLike },
    );
    return {
      [Symbol.iterator]: () => segments.values(),
      containing: (at = 0) => (at < input.length ? segments.findLast(({ index }) => index <= at) : undefined),
    };
  }

  /** @type {(recipe: string, left: unknown, right: unknown) => number} */
  const compare = (recipe, left, right) => collate(JSON.stringify([recipe, `${left}`, `${right}`]));

  /** @type {(name: string, key: string, recipe: string, values: any[]) => unknown} */
  function call(name, key, recipe, [first, second]) {
    if (key === 'segment') return segmentsOf(recipe, `${first}`);
    // The host's present moment is not the script's.
    if (name === 'DateTimeFormat' && first === undefined && !key.includes('Range')) first = Date.now();
    if (name === 'ListFormat' && first !== undefined) first = [...first];
    const value = ask('member', recipe, key, first, second);
    return key === 'maximize' || key === 'minimize' ? new intl.Locale(value) : value;
  }

  /** @type {(name: string, key: string, isMethod: boolean) => object & ThisType<object>} */
  const memberOf = (name, key, isMethod) =>
    isMethod
      ? {
          [key](/** @type {unknown[]} */ ...values) {
            return call(name, key, recipeOf(this), values);
          },
        }
      : {
          get [key]() {
            const recipe = recipeOf(this);
            if (key === 'compare') return compare.bind(null, recipe);
            const bound = (/** @type {unknown[]} */ ...values) => call(name, key, recipe, values);
            return key === 'format' ? bound : bound();
          },
        };

  for (const [name, members] of Object.entries(classes)) {
    /** @type {(locales: unknown, options: unknown) => object} */
    const type = function (locales, options) {
      if (!new.target && !['Collator', 'DateTimeFormat', 'NumberFormat'].includes(name))
        throw new TypeError(`Constructor Intl.${name} requires 'new'`);
      const recipe = write([name, locales, options]);
      ask('construct', recipe);
      const instance = Object.create((new.target ?? type).prototype);
      recipes.set(instance, recipe);
      return instance;
    };
    for (const [key, isMethod] of Object.entries(members))
      define(type.prototype, memberOf(name, key, isMethod));
    if (name !== 'Locale') define(type, { supportedLocalesOf: ask.bind(null, 'supportedLocalesOf', name) });
    defineClass(intl, name, type, `Intl.${name}`);
  }
  for (const key of ['getCanonicalLocales', 'supportedValuesOf'])
    define(intl, { [key]: ask.bind(null, key) });
  define(globalThis, { Intl: Object.defineProperty(intl, Symbol.toStringTag, { value: 'Intl' }) });

  /** @type {(owner: object, key: string, act: (self: any, ...values: any[]) => unknown) => void} */
  const defineMethod = (owner, key, act) =>
    define(owner, {
      [key](/** @type {unknown[]} */ ...values) {
        if (this === undefined || this === null) throw new TypeError(`${key} called on null or undefined`);
        return act(this, ...values);
      },
    });

  for (const { prototype } of [Number, BigInt])
    defineMethod(prototype, 'toLocaleString', (self, locales, options) =>
      ask(
        'member',
        write(['NumberFormat', locales, options]),
        'format',
        Reflect.apply(prototype.valueOf, self, []),
      ),
    );
  for (const key of ['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString'])
    defineMethod(Date.prototype, key, (self, locales, options) =>
      ask('dateText', key, self, locales, options),
    );
  for (const prototype of [Array.prototype, Object.getPrototypeOf(Int8Array.prototype)])
    defineMethod(prototype, 'toLocaleString', (self, locales, options) =>
      Array.from(self, (/** @type {any} */ item) => item?.toLocaleString(locales, options)).join(),
    );
  for (const key of ['toLocaleLowerCase', 'toLocaleUpperCase'])
    defineMethod(String.prototype, key, (self, locales) => ask(key, `${self}`, locales));

  const plain = write(['Collator']);
  let lastSound = plain;
  defineMethod(String.prototype, 'localeCompare', (self, other, locales, options) => {
    const recipe =
      locales === undefined && options === undefined ? plain : write(['Collator', locales, options]);
    if (recipe !== lastSound) ask('construct', recipe);
    return compare((lastSound = recipe), self, other);
  });
}
