import { sandboxOf } from './pool.ts';
import type { Sandbox } from './sandbox.ts';

// In a variable, so that bundlers for the browser do not copy the file as an asset.
const FILE = '../../workers/sandbox.worker.js';

const quickJs = sandboxOf({
  startInBrowser: () =>
    new Worker(new URL('../../workers/sandbox.worker.js', import.meta.url), { type: 'module' }),
  fileInNode: () => new URL(FILE, import.meta.url),
});

/** QuickJS in workers, in a browser or in Node. Nothing loads before the first script. */
export const defaultSandbox = (): Sandbox => quickJs;
