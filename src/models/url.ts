import { InputError } from '../errors.ts';

/** What is typed as an address, without the parts that may hold a key: a user name, a query and a fragment. */
export const withoutSecrets = (address: string): string =>
  address.replace(/[?#].*/s, '').replace(/^([^/]*\/\/)?[^/]*@/, '$1');

/** `what` names the address in messages, as in "The server address". */
export function parseHttpUrl(text: string, what: string): URL {
  const trimmed = typeof text === 'string' ? text.trim() : '';
  if (trimmed === '') throw new InputError(`${what} is empty.`);
  if (/^[^/]*@/.test(trimmed.replace(/^\w+:\/\//, ''))) {
    throw new InputError(`${what} must not hold a user name or password, since it is saved with each run.`);
  }
  if (!/^https?:\/\//i.test(trimmed) || !URL.canParse(trimmed)) {
    // It is not quoted, since it may be a key that was pasted into the wrong field.
    throw new InputError(`${what} must be a full address that starts with http:// or https://.`);
  }
  return new URL(trimmed);
}
