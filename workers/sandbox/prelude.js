// The source that runs in QuickJS before each script. The functions in guest/ are sent as text, so each may use only
// its own parameters and the sandbox's globals.
import { installClone } from './guest/clone.js';
import { installIntl } from './guest/intl.js';
import { makeKit } from './guest/kit.js';
import { installMissing } from './guest/missing.js';
import { installSort } from './guest/sort.js';
import { installText } from './guest/text.js';
import { installTimers } from './guest/timers.js';
import { installUrl } from './guest/url.js';
import { installV8 } from './guest/v8.js';
import { INTL_CLASSES, URL_PARTS } from './services.js';
import { makeWire } from './wire.js';

/** The language leaves their last digit to the engine, and it decides whether `Math.log(243) / Math.log(3)` is 5. */
export const HOST_MATH = /** @type {(keyof Math)[]} */ (
  'acos acosh asin asinh atan atan2 atanh cbrt cos cosh exp expm1 hypot log log10 log1p log2 sin sinh tan tanh'.split(
    ' ',
  )
);

/**
 * What Node or a browser has. Globals such as `name`, `top` and `event` are left out, since code that reads one has
 * nearly always forgotten to declare it.
 */
const ELSEWHERE = [
  ...`process Buffer global __dirname __filename window self document navigator location localStorage
    sessionStorage indexedDB caches alert confirm prompt postMessage addEventListener requestAnimationFrame
    requestIdleCallback reportError scheduler fetch crypto XMLHttpRequest WebSocket Worker DOMParser XMLSerializer
    FileReader HTMLElement CSS URLPattern Temporal DisposableStack AsyncDisposableStack SuppressedError
    Array.fromAsync JSON.rawJSON JSON.isRawJSON Symbol.dispose Symbol.asyncDispose Iterator.zip Iterator.zipKeyed
    Intl.DurationFormat URL.createObjectURL URL.revokeObjectURL Date.prototype.toTemporalInstant
    Uint8Array.fromBase64 Uint8Array.fromHex Uint8Array.prototype.toBase64 Uint8Array.prototype.toHex
    Uint8Array.prototype.setFromBase64 Uint8Array.prototype.setFromHex console.assert Error.prepareStackTrace
    performance.mark performance.measure performance.getEntries performance.getEntriesByName
    performance.getEntriesByType performance.clearMarks performance.clearMeasures performance.memory
    RegExp.input RegExp.lastMatch RegExp.lastParen RegExp.leftContext RegExp.rightContext`.split(/\s+/),
  ...[..."123456789_&+`'"].map((sign) => `RegExp.$${sign}`),
  // The host's own classes, from AbortController to WebAssembly.
  ...Object.getOwnPropertyNames(globalThis).filter((name) => /^[A-Z]/.test(name)),
];

/** @type {(install: Function, given?: unknown) => string} */
const run = (install, given) => `(${install})(kit, ${JSON.stringify(given)});`;

/** A function of the host's functions. What it returns is out of the script's reach. */
export const PRELUDE = `(host) => {
  'use strict';
  const [kit, stringify, text] = [(${makeKit})(host, (${makeWire})()), JSON.stringify, String];
  const timers = ${run(installTimers)}
  ${[installClone, installSort, installText].map((install) => run(install)).join('')}
  ${run(installIntl, INTL_CLASSES)}
  ${run(installUrl, URL_PARTS)}
  ${run(installV8, HOST_MATH)}
  ${run(installMissing, ELSEWHERE)}
  return { ...timers, toJson: (value) => stringify(value), describe: (error) => text(error).slice(0, 500) };
}`;
