/** `randomUUID` is missing on plain-HTTP pages, where the blind and endpoint models still work. */
export const randomId = (): string => crypto.getRandomValues(new Uint32Array(3)).join('-');
