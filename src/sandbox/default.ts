import { pooledSandbox } from './pool.ts';
import type { Sandbox } from './sandbox.ts';
import { startThread } from './thread.ts';

/** With two, an endless loop does not hold up other checks. More would take cores from the model. */
const WORKERS = 2;

let shared: Sandbox | undefined;

/** QuickJS in workers, in a browser or in Node. Nothing loads before the first script. */
export function defaultSandbox(): Sandbox {
  return (shared ??= pooledSandbox(startThread, WORKERS));
}
