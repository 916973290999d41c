// The functions through which a script reaches its host. Only numbers and text pass through them.
/** @import { QuickJSContext, QuickJSHandle, Scope } from 'quickjs-emscripten-core' */
/** @import { Fuel } from './engine.js' */
import { HOST_MATH } from './prelude.js';
import { Lacking, makeServer, PRICES } from './services.js';

/** What the meter counts in about a second on an idle core. It defines the `seconds` of a limit. */
export const FUEL_PER_SECOND = 400e6;
/** Enough for any work that is not the script's, and so must not be cut short. */
export const PLENTY = 2n ** 48n;
/** Enough for the library to return from a call of the host. */
const LAST_DROP = 1000n;

/** @typedef {{ progress?: string, lacking?: string, spent?: boolean }} Notes */

/**
 * Defines the global `reportProgress`, and returns the prelude's `host` and the notes that both will keep.
 * @type {(context: QuickJSContext, scope: Scope, fuel: Fuel, isExhausted: () => boolean) => [QuickJSHandle, Notes]}
 */
export function connectHost(context, scope, fuel, isExhausted) {
  /** @type {Notes} */
  const notes = {};
  let microseconds = 0;
  const { serve, collate } = makeServer((more) => (microseconds += more));
  const isOver = () => notes.spent || notes.lacking !== undefined || isExhausted();
  /** @type {(handle?: QuickJSHandle) => string} */
  const textOf = (handle) => (handle && context.typeof(handle) === 'string' ? context.getString(handle) : '');

  /** @type {(owner: QuickJSHandle, name: string, act: (...values: QuickJSHandle[]) => QuickJSHandle | void) => void} */
  function offer(owner, name, act) {
    const offered = context.newFunction(name, (...values) => {
      if (isOver()) return undefined;
      // The library would catch the meter's trap in here, so the fuel may run out only once this has returned.
      fuel.value += PLENTY;
      microseconds = PRICES.call;
      try {
        return act(...values);
      } catch (error) {
        if (!(error instanceof Lacking)) throw error;
        notes.lacking = error.message;
        return undefined;
      } finally {
        const left = fuel.value - PLENTY - BigInt(Math.round((microseconds * FUEL_PER_SECOND) / 1e6));
        notes.spent = left < LAST_DROP;
        fuel.value = isOver() ? LAST_DROP : left;
      }
    });
    context.setProp(owner, name, scope.manage(offered));
  }

  const host = scope.manage(context.newObject());
  offer(context.global, 'reportProgress', (text) => void (notes.progress = textOf(text)));
  offer(host, 'lack', (what) => void (notes.lacking = textOf(what)));
  offer(host, 'serve', (request) => context.newString(serve(textOf(request))));
  offer(host, 'collate', (request) => context.newNumber(collate(context.getString(request))));
  offer(host, 'math', (...handles) => {
    const [index = 0, ...values] = handles.map((handle) => context.getNumber(handle));
    return context.newNumber(/** @type {Function} */ (Math[HOST_MATH[index] ?? 'abs'])(...values));
  });
  context.runtime.setModuleLoader((id) => {
    notes.lacking ??= `the module ${id}`;
    return '';
  });
  return [host, notes];
}
