import { type Signal, signal } from '@preact/signals-core';

/**
 * Keeps a field in a signal, so that the elements and effects that read it follow it. Only an assignment is
 * noticed: replace what such a field holds, and never alter that in place.
 */
export function tracked(prototype: object, name: string): void {
  const signals = new WeakMap<object, Signal<unknown>>();
  const signalOf = (owner: object): Signal<unknown> => {
    if (!signals.has(owner)) signals.set(owner, signal());
    return signals.get(owner) as Signal<unknown>;
  };
  Object.defineProperty(prototype, name, {
    get(this: object) {
      return signalOf(this).value;
    },
    set(this: object, value: unknown) {
      signalOf(this).value = value;
    },
  });
}
