/** For views of what is still being typed, which show nothing where a search would report the fault. */
export function ifReadable<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
