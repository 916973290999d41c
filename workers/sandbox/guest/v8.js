/** @import { Kit } from './kit.js' */

/**
 * Small things in which QuickJS differs from Node and Chromium.
 * @type {(kit: Kit, hostMath: (keyof Math)[]) => void}
 */
export function installV8({ define, math }, hostMath) {
  hostMath.forEach((name, index) => {
    const { length } = /** @type {Function} */ (Math[name]);
    /** @type {(...values: number[]) => number} */
    const act =
      length === 1
        ? (value) => math(index, +value)
        : (...values) => math(index, ...values.map((value) => +value));
    define(Math, {
      [name]: Object.defineProperties(act, { name: { value: name }, length: { value: length } }),
    });
  });

  for (const key of /** @type {const} */ (['toString', 'toTimeString'])) {
    const builtIn = Date.prototype[key];
    define(Date.prototype, {
      [key]() {
        return builtIn.call(this).replace(/\+0000$/, '$& (Coordinated Universal Time)');
      },
    });
  }

  define(Error, {
    stackTraceLimit: 10,
    captureStackTrace: (/** @type {object} */ error) => define(error, { stack: new Error().stack }),
  });

  // `assert` is left out, since in silence it would seem to pass.
  const printers =
    `log info debug warn error trace dir table count countReset group groupCollapsed groupEnd time
    timeLog timeEnd clear`.split(/\s+/);
  define(globalThis, { console: Object.fromEntries(printers.map((name) => [name, () => {}])) });
}
