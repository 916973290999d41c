/** @import { Kit } from './kit.js' */

/**
 * Sets a trap on each path that the sandbox lacks. Even `typeof` springs it, and `catch` cannot undo it.
 * @type {(kit: Kit, paths: string[]) => void}
 */
export function installMissing({ define, lack }, paths) {
  define(globalThis, { require: (/** @type {string} */ id) => lack(`the module ${id}`) });
  for (const path of paths) {
    const keys = path.split('.');
    const key = keys.pop() ?? '';
    const owner = keys.reduce((outer, inner) => outer[inner], /** @type {any} */ (globalThis));
    if (key in owner) continue;
    Object.defineProperty(owner, key, {
      configurable: true,
      get: () => lack(path),
      // A script may use the name for something of its own, unless the built-ins have been frozen.
      set(value) {
        if (!Reflect.defineProperty(owner, key, { value, writable: true })) lack(path);
      },
    });
  }
}
