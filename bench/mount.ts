import type { RequestListener } from 'node:http';
import sirv from 'sirv';

/** Serves a folder under a path, and leaves other requests to `rest`. */
export function mount(path: string, folder: string, rest: RequestListener): RequestListener {
  const files = sirv(folder);
  return (request, response) => {
    if (!request.url?.startsWith(path)) return rest(request, response);
    files(Object.assign(request, { url: request.url.slice(path.length) }), response);
  };
}

/** Serves a model's folder where WebLLM looks for the files of `modelAt(origin)`. */
export const mountModel = (folder: string, rest: RequestListener): RequestListener =>
  mount('/rig/resolve/main', folder, rest);

/** The mounted model, as `webllmModel` takes it. */
export const modelAt = (origin: string): { model: string; library: string } => ({
  model: `${origin}/rig`,
  library: `${origin}/rig/resolve/main/model.wasm`,
});
