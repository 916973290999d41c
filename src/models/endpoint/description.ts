import * as z from 'zod/mini';
import { InputError } from '../../errors.ts';
import { parseHttpUrl } from '../url.ts';

export const DEFAULT_CONCURRENCY = 4;

export const endpointDescription = z.object({
  kind: z.literal('endpoint'),
  url: z.string(),
  model: z.string(),
});
export type EndpointDescription = z.infer<typeof endpointDescription>;

export function describeEndpoint({ url, model = '' }: { url: string; model?: string }): EndpointDescription {
  const { origin, pathname, search } = parseHttpUrl(url, 'The server address');
  if (search !== '')
    throw new InputError('The server address must not hold a query, since it is saved with each run.');
  const path = pathname.replace(/\/(?:chat\/completions\/?)?$/, '');
  return { kind: 'endpoint', url: origin + (path || '/v1'), model: model.trim() };
}
