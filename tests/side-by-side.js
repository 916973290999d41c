// Runs its arguments as commands, all at once, and fails if any does. A shell's `&` would not work on Windows.
import { spawn } from 'node:child_process';
import { once } from 'node:events';

const commands = process.argv.slice(2);
const endings = await Promise.all(
  commands.map((command) => once(spawn(command, { shell: true, stdio: 'inherit' }), 'close')),
);
for (const [index, [code]] of endings.entries()) {
  if (code === 0) continue;
  console.error(`Failed: ${commands[index]}`);
  process.exitCode = 1;
}
