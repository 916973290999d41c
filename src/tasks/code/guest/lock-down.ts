// The functions in this folder are sent to the sandbox as source, so each may use only its own parameters.

/**
 * Freezes the built-ins, which the answer and the tests share. `assigned` lists the paths that the answer
 * assigns to: a new method such as `Array.prototype.last` gets a slot, since no test can depend on it.
 */
export function lockDown(assigned: string[][]): void {
  type Bag = Record<PropertyKey, unknown>;
  const globals = globalThis as Bag;

  for (const path of assigned) {
    const [, type = '', prototype, key = ''] =
      /^(Array|String|Number|Math|Set|Map)(\.prototype)?\.(\w+)$/.exec(path.join('.')) ?? [];
    const owner = (prototype ? (globals[type] as Bag).prototype : globals[type]) as Bag | undefined;
    // The language itself looks for these two.
    if (!owner || key in owner || key === 'toJSON' || key === 'then') continue;
    let value: unknown;
    Object.defineProperty(owner, key, { get: () => value, set: (given) => void (value = given) });
  }

  // A frozen prototype would also refuse `counts.constructor = 1` and `this.name = 'MyError'` on its heirs.
  const pending: unknown[] = [];
  const errors = [Error, RangeError, TypeError, SyntaxError, ReferenceError];
  for (const prototype of [Object.prototype, Function.prototype, ...errors.map((type) => type.prototype)]) {
    for (const [key, described] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
      if (!described.writable) continue;
      const inherited: unknown = described.value;
      pending.push(inherited);
      Object.defineProperty(prototype, key, {
        get: () => inherited,
        set(this: object, value: unknown) {
          Reflect.defineProperty(this, key, { value, writable: true, enumerable: true, configurable: true });
        },
      });
    }
  }

  // Sloppy code may still add globals, but not change these.
  for (const name of Object.getOwnPropertyNames(globals)) {
    // A getter stands for what the sandbox lacks, and must not be called.
    const described = Object.getOwnPropertyDescriptor(globals, name) ?? {};
    Object.defineProperty(globals, name, { configurable: false, ...(!described.get && { writable: false }) });
    pending.push(described.value);
  }
  // Some prototypes have no global name.
  const iterators = [[], '', new Map(), new Set()].map((each) => each[Symbol.iterator]());
  pending.push(
    ...iterators,
    'a'.matchAll(/a/g),
    function* () {},
    async function () {},
    async function* () {},
  );

  const seen = new Set<unknown>([globals]);
  while (pending.length > 0) {
    const next = pending.pop();
    if (Object(next) !== next || seen.has(next)) continue;
    seen.add(Object.freeze(next));
    pending.push(Object.getPrototypeOf(next));
    for (const key of Reflect.ownKeys(next as object)) {
      pending.push(Object.getOwnPropertyDescriptor(next, key)?.value);
    }
  }
}
