// Runs Python. It is JavaScript, checked by tsc, so that Node can start it from source with no loader.
/** @import { Job, Report } from '../../sandbox/protocol.ts' */
import { readFiles } from './runtime/files.js';
import { startInterpreter } from './runtime/interpreter.js';

/** @type {{ postMessage(report: Report): void, addEventListener(type: 'message', listener: (event: MessageEvent<Job>) => void): void }} */
const port = /** @type {never} */ (
  globalThis.process?.getBuiltinModule?.('node:worker_threads').parentPort ?? globalThis
);

/** @type {(fraction: number) => void} */
const reportLoad = (fraction) => port.postMessage({ type: 'loading', name: 'Python', fraction });

/** @type {Awaited<ReturnType<typeof startInterpreter>> | undefined} */
let python;

port.addEventListener('message', async ({ data: { script, limits } }) => {
  const { imports, expression } = /** @type {import('./run.ts').Script} */ (JSON.parse(script));
  try {
    if (python?.megabytes !== limits.megabytes) {
      reportLoad(0);
      const files = await readFiles(reportLoad);
      reportLoad(1);
      python = await startInterpreter(files, limits.megabytes);
    }
    python.reset(imports);
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    return port.postMessage({ type: 'unavailable', reason: `Python did not load, because ${cause}` });
  }
  port.postMessage({ type: 'started' });
  port.postMessage({ type: 'ended', ...python.run(expression, limits.seconds) });
});
