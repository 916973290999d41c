// What the host does for a script: the real Intl, URL parser and text codecs, on plain data. It keeps no object for a
// script but a few formatters, so a script cannot fill the host's memory.
import { makeWire } from './wire.js';

const LOCALE = 'en-US';
const TIME_ZONE = 'UTC';
const KEPT_FORMATTERS = 50;
/** In characters. Parsing a host name, collating and segmenting can take quadratic time. */
const LONGEST = { request: 100_000, segmented: 20_000 };
/** About how many microseconds each takes. The meter sees only QuickJS, so this work is charged by the list. */
export const PRICES = { call: 1, request: 3, character: 0.02, formatter: 100 };

const wire = makeWire();
const intl = /** @type {Record<string, any>} */ (Intl);

/** The members of each class in this host's Intl, and whether each is a method. */
export const INTL_CLASSES = Object.fromEntries(
  Object.getOwnPropertyNames(Intl)
    .filter((name) => /^[A-Z]/.test(name))
    .map((name) => {
      const members = Object.entries(Object.getOwnPropertyDescriptors(intl[name].prototype));
      const own = members.filter(([key]) => key !== 'constructor');
      return [name, Object.fromEntries(own.map(([key, { get }]) => [key, !get]))];
    }),
);

export const URL_PARTS = /** @type {const} */ ([
  'href',
  'origin',
  'protocol',
  'username',
  'password',
  'host',
  'hostname',
  'port',
  'pathname',
  'search',
  'hash',
]);

/** Its message names what the script asked for and cannot have. */
export class Lacking extends Error {}

/**
 * A locale that is left out, or that the host has no data for, would otherwise be the machine's.
 * @type {(locales: any) => string[]}
 */
const withLocale = (locales) => [...intl.getCanonicalLocales(locales), LOCALE];

/** @type {(options: any) => any} */
const withTimeZone = (options) =>
  options === null || options?.timeZone !== undefined ? options : { ...options, timeZone: TIME_ZONE };

/** @type {(url: URL) => Record<string, string>} */
const partsOf = (url) => Object.fromEntries(URL_PARTS.map((part) => [part, url[part]]));

/**
 * A script that has changed its own built-ins could make the guest's side send any name.
 * @type {(name: string, allowed: readonly string[]) => string}
 */
function oneOf(name, allowed) {
  if (allowed.includes(name)) return name;
  throw new TypeError(`${name} is not a function`);
}

/** @type {(request: string) => void} */
function requireShort({ length }) {
  if (length > LONGEST.request) throw new Lacking(`Intl or URL on more than ${LONGEST.request} characters`);
}

/** @typedef {Record<string, (...values: any[]) => unknown>} Services */

/** @type {(charge: (microseconds: number) => void) => Services} */
function intlServices(charge) {
  /** @type {Map<string, any>} */
  const formatters = new Map();
  /** @type {(name: string) => any} */
  const classOf = (name) => intl[oneOf(name, Object.keys(INTL_CLASSES))];

  /**
   * A recipe is a class's name and its arguments, as they were written to the wire.
   * @type {(recipe: string) => any}
   */
  function formatterOf(recipe) {
    if (!formatters.has(recipe)) {
      charge(PRICES.formatter);
      if (formatters.size >= KEPT_FORMATTERS) formatters.clear();
      const [name, locales, options] = wire.read(recipe);
      const made = new (classOf(name))(
        name === 'Locale' ? locales : withLocale(locales),
        name === 'DateTimeFormat' ? withTimeZone(options) : options,
      );
      formatters.set(recipe, made);
    }
    return formatters.get(recipe);
  }
  const members = Object.values(INTL_CLASSES).flatMap(Object.keys);

  return {
    construct: (recipe) => void formatterOf(recipe),
    member(recipe, key, ...values) {
      const formatter = formatterOf(recipe);
      const member = formatter[oneOf(key, members)];
      return typeof member === 'function' ? member.apply(formatter, values) : member;
    },
    segment(recipe, text) {
      if (text.length > LONGEST.segmented)
        throw new Lacking(`Intl.Segmenter on more than ${LONGEST.segmented} characters`);
      // Each segment holds its own copy of the text, which is dropped at once.
      return Array.from(formatterOf(recipe).segment(text), ({ segment, index, isWordLike }) => [
        segment,
        index,
        isWordLike,
      ]);
    },
    supportedLocalesOf: (name, locales, options) => classOf(name).supportedLocalesOf(locales, options),
    getCanonicalLocales: (locales) => intl.getCanonicalLocales(locales),
    supportedValuesOf(key) {
      charge(PRICES.formatter);
      return intl.supportedValuesOf(key);
    },
    dateText(key, date, locales, options) {
      charge(PRICES.formatter);
      const method = oneOf(key, ['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString']);
      return date[method](withLocale(locales), withTimeZone(options));
    },
    toLocaleLowerCase: (text, locales) => text.toLocaleLowerCase(withLocale(locales)),
    toLocaleUpperCase: (text, locales) => text.toLocaleUpperCase(withLocale(locales)),
  };
}

/** @type {Services} */
const URL_SERVICES = {
  parseUrl: (text, base) => partsOf(new URL(text, base)),
  changeUrl: (href, part, text) => partsOf(Object.assign(new URL(href), { [oneOf(part, URL_PARTS)]: text })),
};

/**
 * These take linear time, so the script's memory is their only limit.
 * @type {Services}
 */
const LINEAR_SERVICES = {
  parseQuery: (text) => [...new URLSearchParams(text)],
  writeQuery: (pairs) => String(new URLSearchParams(pairs)),
  atob: (text) => atob(text),
  btoa: (text) => btoa(text),
  encode: (text) => new TextEncoder().encode(text),
  encodeInto(text, room) {
    const bytes = new Uint8Array(Math.min(room, 3 * text.length));
    const { read, written } = new TextEncoder().encodeInto(text, bytes);
    return [read, bytes.subarray(0, written)];
  },
  encodingOf: (label) => new TextDecoder(label).encoding,
  /** The text, and whether the bytes end between two characters. */
  decode(encoding, options, bytes, stream) {
    const decoder = new TextDecoder(encoding, options);
    const text = decoder.decode(bytes, { stream });
    try {
      // This encoding has modes, which last from one character to the next.
      return [text, decoder.decode() === '' && encoding !== 'iso-2022-jp'];
    } catch {
      return [text, false];
    }
  },
};

/**
 * Answers one script's requests, or throws `Lacking`. A reply of `serve` holds the value, or else the facts of the
 * error. `collate` is a short cut for sorting, and takes the JSON of a sound recipe and two texts.
 * @type {(charge: (microseconds: number) => void) => { serve(request: string): string, collate(request: string): number }}
 */
export function makeServer(charge) {
  const services = new Map(Object.entries({ ...intlServices(charge), ...URL_SERVICES, ...LINEAR_SERVICES }));

  /** @type {(request: string) => unknown[]} */
  function answer(request) {
    try {
      const [name, ...values] = wire.read(request);
      if (!Object.hasOwn(LINEAR_SERVICES, name)) requireShort(request);
      return [services.get(name)?.(...values)];
    } catch (error) {
      if (error instanceof Lacking) throw error;
      const { name, message, code } = /** @type {DOMException} */ (error);
      return [undefined, { name, message, code }];
    }
  }

  return {
    serve(request) {
      const reply = wire.write(answer(request));
      charge(PRICES.request + PRICES.character * (request.length + reply.length));
      return reply;
    },
    collate(request) {
      requireShort(request);
      charge(PRICES.character * request.length);
      const [recipe, left, right] = JSON.parse(request);
      return Number(services.get('member')?.(recipe, 'compare', left, right));
    },
  };
}
