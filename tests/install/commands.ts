import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';

/** As in a user's shell: Vitest's NODE_ENV would change how Vite builds. */
const env = { ...process.env, NODE_ENV: undefined, NO_COLOR: '1' };

/** Resolves to what the command printed, or fails with all that it said. */
export async function run(cwd, command, ...words) {
  try {
    return (await promisify(execFile)(command, words, { cwd, env })).stdout;
  } catch (error) {
    error.message += error.stdout ?? '';
    throw error;
  }
}

/** Starts a server for the rest of the test, and resolves to the address that it prints. */
export function startServer(cwd, command, ...words) {
  // In a group of its own, so that what npx starts ends with it.
  const child = spawn(command, words, { cwd, env, detached: true });
  const closed = once(child, 'close');
  onTestFinished(() => {
    if (child.exitCode === null) process.kill(-child.pid);
    return closed;
  });
  let printed = '';
  return new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (text) => {
        printed += text;
        const address = /http:\S+:\d+\//.exec(printed);
        if (address) resolve(address[0]);
      });
    closed.then(() => reject(new Error(`${command} ended without serving: ${printed}`)), reject);
  });
}
