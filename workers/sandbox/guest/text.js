/** @import { Kit } from './kit.js' */

/**
 * `TextEncoder`, `TextDecoder`, `atob` and `btoa`, through the host's.
 * @type {(kit: Kit) => void}
 */
export function installText({ ask, define, defineClass }) {
  class Encoder {
    get encoding() {
      return 'utf-8';
    }
    encode(text = '') {
      return ask('encode', `${text}`);
    }
    encodeInto(/** @type {string} */ text, /** @type {unknown} */ target) {
      if (!(target instanceof Uint8Array)) throw new TypeError('The destination must be a Uint8Array');
      const [read, bytes] = ask('encodeInto', `${text}`, target.length);
      target.set(bytes);
      return { read, written: bytes.length };
    }
  }

  /** @type {(source: unknown) => Uint8Array} */
  function bytesOf(source) {
    if (ArrayBuffer.isView(source))
      return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
    if (source instanceof ArrayBuffer || source instanceof SharedArrayBuffer) return new Uint8Array(source);
    throw new TypeError('The input must be an ArrayBuffer or a view of one');
  }

  /** The host keeps no decoder, so a stream's bytes are sent again until they end between two characters. */
  const NEW_STREAM = { held: new Uint8Array(), given: 0, begun: false };

  class Decoder {
    #encoding;
    #options;
    #stream = NEW_STREAM;
    constructor(label = 'utf-8', /** @type {TextDecoderOptions | undefined} */ options) {
      this.#encoding = ask('encodingOf', `${label}`);
      this.#options = { fatal: Boolean(options?.fatal), ignoreBOM: Boolean(options?.ignoreBOM) };
    }
    get encoding() {
      return this.#encoding;
    }
    get fatal() {
      return this.#options.fatal;
    }
    get ignoreBOM() {
      return this.#options.ignoreBOM;
    }
    decode(source = new Uint8Array(), /** @type {TextDecodeOptions | undefined} */ options) {
      const [{ held, given, begun }, added, stream] = [
        this.#stream,
        bytesOf(source),
        Boolean(options?.stream),
      ];
      this.#stream = NEW_STREAM;
      const bytes = new Uint8Array(held.length + added.length);
      bytes.set(held);
      bytes.set(added, held.length);
      const settings = { fatal: this.fatal, ignoreBOM: this.ignoreBOM || begun };
      const [text, whole] = ask('decode', this.#encoding, settings, bytes, stream);
      if (stream)
        this.#stream = whole
          ? { ...NEW_STREAM, begun: begun || bytes.length > 0 }
          : { held: bytes, given: text.length, begun };
      return text.slice(given);
    }
  }

  defineClass(globalThis, 'TextEncoder', Encoder);
  defineClass(globalThis, 'TextDecoder', Decoder);
  define(globalThis, {
    atob: (/** @type {unknown} */ text) => ask('atob', `${text}`),
    btoa: (/** @type {unknown} */ text) => ask('btoa', `${text}`),
  });
}
